// The bar at the top: the gallery, undo and sharing.

import type { VNode } from "preact";

import { perPuzzle } from "../state/runs";
import { canRedo, canUndo, link, redo, showLink, trial, undo } from "../state/work";
import crown from "./crown.svg";
import { Gallery } from "./Gallery";
import { Icon } from "./Icon";

const shared = perPuzzle("Share");
trial.subscribe(() => (shared.value = "Share"));

async function share(): Promise<void> {
  showLink();
  try {
    await navigator.clipboard.writeText(link());
    shared.value = "Link copied";
  } catch {
    shared.value = "Copy the address";
  }
}

export function Header(): VNode {
  return (
    <header class="top">
      <h1>
        <img src={crown} alt="" /> <span>peaceable</span>
      </h1>
      <p>State a chessboard puzzle. Solve it, count it, set it.</p>
      <nav>
        <button class="quiet" aria-label="Undo" title="Undo" disabled={!canUndo.value} onClick={undo}>
          <Icon name="undo" />
        </button>
        <button class="quiet" aria-label="Redo" title="Redo" disabled={!canRedo.value} onClick={redo}>
          <Icon name="redo" />
        </button>
        <Gallery />
        <button onClick={() => void share()} aria-live="polite">
          <Icon name="link" /> {shared}
        </button>
      </nav>
    </header>
  );
}
