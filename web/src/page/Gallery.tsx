// The built-in models, each with a board that is solved when the gallery first opens.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import { call } from "../engine/client";
import { about } from "../state/picture";
import { change } from "../state/work";
import { addressOf } from "./downloads";
import { Icon } from "./Icon";

/** A model that takes longer shows its best board so far. */
const THUMBNAIL_SECONDS = 1;

const thumbnails = signal<Record<string, string>>({});
let drawing: Promise<void> | undefined;

async function drawThumbnails(): Promise<void> {
  for (const { name, text } of about.value?.models ?? []) {
    const { placement = [] } = await call("solve", { text, seconds: THUMBNAIL_SECONDS });
    const { svg } = await call("draw", { text, pieces: placement });
    thumbnails.value = { ...thumbnails.value, [name]: addressOf(svg) };
  }
}

export function Gallery(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();

  function open(): void {
    dialog.current?.showModal();
    drawing ??= drawThumbnails();
  }

  function choose(text: string): void {
    change({ text, trial: null });
    close();
  }

  return (
    <>
      <button onClick={open} disabled={!about.value}>
        <Icon name="gallery" /> Gallery
      </button>
      <dialog
        ref={dialog}
        class="gallery"
        aria-label="Gallery"
        onClick={(event) => event.target === dialog.current && close()}
      >
        <header>
          <h2>Gallery</h2>
          <button class="quiet" aria-label="Close" onClick={close}>
            <Icon name="close" />
          </button>
        </header>
        <ul>
          {about.value?.models.map(({ name, summary, text }) => (
            <li key={name}>
              <button onClick={() => choose(text)}>
                <span class="thumbnail">{thumbnails.value[name] && <img src={thumbnails.value[name]} alt="" />}</span>
                <strong>{name.replaceAll("-", " ")}</strong>
                <small>{summary}</small>
              </button>
            </li>
          ))}
        </ul>
      </dialog>
    </>
  );
}
