// Puts the page together, with the keys that work all over it.

import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/editor.css";
import "./styles/board.css";
import "./styles/results.css";

import { effect } from "@preact/signals";
import { render } from "preact";

import { Ask, chosen } from "./ask/Ask";
import { Board } from "./board/Board";
import { Editor } from "./editor/Editor";
import { Header } from "./page/Header";
import { isRefreshing } from "./state/picture";
import { activity, stop } from "./state/runs";
import { redo, undo } from "./state/work";

addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && event.key === "Enter") void chosen.value.run();
  // The editor, the text fields and the gallery have their own use for the other keys.
  const isTaken = event.defaultPrevented || document.activeElement?.matches("dialog *, [type=text], [type=number]");
  if (isTaken) return;
  if (event.key === "Escape") stop();
  const letter = isCommand && event.key.toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  (letter === "y" || event.shiftKey ? redo : undo)();
});

effect(() => void document.body.toggleAttribute("data-busy", isRefreshing.value || activity.value !== null));

render(
  <>
    <Header />
    <main>
      <Editor />
      <Board />
      <Ask />
    </main>
  </>,
  document.body,
);
