// Values against a parameter. Its colours are attributes, so that a download looks like the page.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import { download } from "../page/downloads";
import { Icon } from "../page/Icon";

const [WIDTH, HEIGHT] = [520, 230];
const [LEFT, RIGHT, TOP, BOTTOM] = [56, WIDTH - 16, 28, HEIGHT - 40];
const COLOURS = ["#24998a", "#d9772b", "#5b8def", "#c760a6", "#a39324", "#8a8f98"];
/** Values that spread wider than this get a logarithmic scale. */
const LINEAR_SPREAD = 1000;
const MOST_TICKS = 8;

export interface Point {
  x: number;
  y: number;
  line: string;
}

interface Axis {
  ticks: number[];
  place: (value: number) => number;
}

/** An axis with round whole numbers at its ticks, drawn from `start` to `end`. */
function axisOf(values: number[], start: number, end: number): Axis {
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (greatest - least) / MOST_TICKS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(greatest / step) - first);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => (first + index) * step),
    place: (value) => start + ((end - start) * (value / step - first)) / steps,
  };
}

export function Plot({ points, across, up }: { points: Point[]; across: string; up: string }): VNode {
  const svg = useRef<SVGSVGElement>(null);
  const values = points.map(({ y }) => y);
  const isLog = values.every((y) => y >= 0) && Math.max(...values) > LINEAR_SPREAD * Math.max(1, Math.min(...values));
  const shown = isLog ? points.filter(({ y }) => y > 0).map((point) => ({ ...point, y: Math.log10(point.y) })) : points;
  const xs = axisOf(
    points.map(({ x }) => x),
    LEFT,
    RIGHT,
  );
  const ys = axisOf(
    shown.map(({ y }) => y),
    BOTTOM,
    TOP,
  );
  const lines = [...new Set(shown.map(({ line }) => line))];
  const save = (): void => download("plot.svg", svg.current ? new XMLSerializer().serializeToString(svg.current) : "");
  return (
    <figure class="plot">
      <svg
        ref={svg}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`Plot of ${up} against ${across}`}
        font-family="system-ui, sans-serif"
        font-size="12"
        fill="currentColor"
      >
        {ys.ticks.map((tick) => (
          <g key={tick} transform={`translate(0 ${ys.place(tick)})`}>
            <path d={`M${LEFT} 0H${RIGHT}`} stroke="currentColor" stroke-opacity=".18" />
            <text x={LEFT - 8} y={4} text-anchor="end">
              {isLog ? 10 : tick.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 })}
              {isLog && (
                <tspan dy={-5} font-size="9">
                  {tick}
                </tspan>
              )}
            </text>
          </g>
        ))}
        <g text-anchor="middle">
          {xs.ticks.map((tick) => (
            <text key={tick} x={xs.place(tick)} y={BOTTOM + 17}>
              {tick}
            </text>
          ))}
          <text x={(LEFT + RIGHT) / 2} y={HEIGHT - 5} font-style="italic">
            {across}
          </text>
        </g>
        <text x={LEFT} y={14} font-style="italic">
          {up}
        </text>
        {lines.map((line, index) => {
          const own = shown.filter((point) => point.line === line).sort((one, other) => one.x - other.x);
          const places = own.map(({ x, y }) => [xs.place(x), ys.place(y)] as const);
          const [lastX, lastY] = places.at(-1) ?? [0, 0];
          return (
            <g key={line} style={{ color: COLOURS[index % COLOURS.length] }}>
              <polyline
                points={places.join(" ")}
                fill="none"
                stroke="currentColor"
                stroke-width="2"
                stroke-linejoin="round"
              />
              {places.map(([x, y], index) => (
                <circle key={index} cx={x} cy={y} r={3.5} fill="currentColor" />
              ))}
              {lines.length > 1 && (
                <text x={lastX - 6} y={lastY - 7} text-anchor="end" fill="currentColor">
                  {line}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      <button class="quiet" onClick={save}>
        <Icon name="download" /> Plot
      </button>
    </figure>
  );
}
