import type { VNode } from "preact";

import type { Notice } from "./wording";

/** A result in one line, with its details below. */
export function Banner({ tone, headline, detail }: Notice): VNode {
  return (
    <div class={`banner ${tone}`}>
      <strong>{headline}</strong>
      {detail && <small>{detail}</small>}
    </div>
  );
}
