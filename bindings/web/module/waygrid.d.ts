/** x runs right and y down, from 0, in the source's own pixels or cells. */
export type Point = readonly [x: number, y: number];

/** Two opposite corners, both included. */
export type Rect = readonly [x1: number, y1: number, x2: number, y2: number];

export type Disc = readonly [x: number, y: number, radius: number];

/** A wall for one query, or ground that costs `weight` times as much. */
export type Avoid = readonly [x: number, y: number, radius: number, weight?: number];

/** `"RRGGBB-rrggbb"` or `"transparent"` for pixels, a number for values, or a list of them. */
export type Rule = string | number | readonly string[] | readonly number[];

export interface ColorOptions {
  rect?: Rect;
  circle?: Disc;
  bgr?: boolean;
}

/** How a source becomes walls. */
export interface GridOptions extends ColorOptions {
  wall?: Rule;
  floor?: Rule;
  fog?: Rule;
  /** The first match wins, and is open. */
  terrain?: readonly (readonly [rule: string | number, weight: number])[];
  weights?: boolean;
  step?: number;
  sample?: "any" | "corner";
  despeckle?: number;
  min_wall?: number;
  close_gaps?: number;
  open?: Disc | readonly Disc[];
  block?: Disc | readonly Disc[];
  world?: boolean;
  cell_size?: number;
  origin?: Point;
  y_up?: boolean;
}

/** How a unit moves. Given to a grid, these are the defaults of its queries. */
export interface ViewOptions {
  diagonal?: "clear" | "cut" | "always" | "never";
  costs?: readonly [straight: number, diagonal: number];
  unknown?: "wall" | "open";
  clearance?: number;
  size?: number;
  keep_away?: number;
}

export interface QueryOptions extends ViewOptions {
  snap?: number;
  max_cost?: number;
  avoid?: Avoid | readonly Avoid[];
}

export interface RouteOptions extends QueryOptions {
  points?: "cells" | "turns" | "smooth" | "none";
  nearest?: boolean;
  within?: number;
  engine?: "auto" | "astar";
}

export interface FieldOptions extends QueryOptions {
  estimate?: boolean;
}

export type Reason =
  "start-blocked" | "goal-outside" | "goal-blocked" | "limit" | "too-narrow" | "unreachable";

export type Note = "start-snapped" | "start-in-margin" | "goal-snapped" | "goal-in-margin";

export interface Route {
  /** `"partial"` comes only with `nearest`: the route ends somewhere else. */
  status: "found" | "partial" | "none";
  /** Why the goal was missed. */
  reason: Reason | null;
  /** The reason for people, with the options that would help; empty if the goal was reached. */
  explanation: string;
  notes: Note[];
  /** Which goal was reached or approached, from 0. */
  goal: number | null;
  /** Of the route over the grid. */
  cost: number | null;
  /** Of the legs between `points`. */
  length: number | null;
  points: Point[];
  /** The first unknown cell on the route. */
  unknown_at: Point | null;
  /** How many nodes the search expanded. */
  expanded: number;
}

/** Tightly packed rows. A canvas's `ImageData` fits. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /** Default `"rgba"`. In `"rgbx"` and `"bgrx"` the fourth byte is ignored. */
  format?: "grey" | "grey-alpha" | "rgb" | "bgr" | "rgba" | "bgra" | "rgbx" | "bgrx";
}

/** Numbers indexed `[y][x]`. With no rule, 0 is open and 1 is wall. */
export type Rows = readonly ArrayLike<number>[];

export interface Color {
  /** 0xRRGGBB */
  rgb: number;
  /** Of the pixels that `rule` matches, 0 to 1. */
  share: number;
  /** Ready to use as `wall` or `floor`. */
  rule: string;
}

/** A copy of pixels or values in the engine's memory, from which many grids can be made. */
export interface Source {
  /** The main colours, the commonest first. */
  colors(options?: ColorOptions): Color[];
  /** Fits a rule to the area around a pixel. */
  colorAt(point: Point, options?: ColorOptions): Color;
  /** Gives the memory back now, and not when the garbage collector comes. */
  free(): void;
}

export interface Grid {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** A cheapest route to the goal that is cheapest to reach. */
  path(from: Point, to: Point | readonly Point[], options?: RouteOptions): Route;
  /** The cells that the last `path` queued, as x, y, x, y and so on. */
  visited(): Float64Array;
  /** The cost from the nearest source to each cell, row by row; Infinity where there is none. */
  field(from: Point | readonly Point[], options?: FieldOptions): Float64Array;
  /** A `Cell` for each cell, row by row. */
  cells(options?: ViewOptions): Uint8Array;
  /** Whether the straight leg between two cells is clear. */
  sees(from: Point, to: Point, options?: ViewOptions): boolean;
  /** Changes the cell that holds a point, or the cells of a disc. */
  set(place: Point | Disc, cell: "open" | "wall" | "unknown", weight?: number): void;
  /** The column and row of the cell that holds a point. */
  locate(point: Point): [column: number, row: number];
  /** The point by which a cell is reported. */
  point(column: number, row: number): Point;
  /** Gives the memory back now, and not when the garbage collector comes. */
  free(): void;
}

export interface Waygrid {
  readonly version: string;
  source(from: Pixels | Rows): Source;
  grid(from: Source | Pixels | Rows, options?: GridOptions & ViewOptions): Grid;
}

/** What the bytes of `Grid.cells` mean. */
export const Cell: Readonly<{ open: 0; wall: 1; unknown: 2; outside: 3; margin: 4 }>;

/** Starts an engine from the bytes of `waygrid.wasm`, or else from that file beside the module. */
export function load(wasm?: ArrayBuffer | Uint8Array): Promise<Waygrid>;
