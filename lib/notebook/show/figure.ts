/** A Plotly trace. See plotly.com/javascript/reference for its attributes. */
export type Trace = Record<string, unknown>;

/** A Plotly layout. */
export type Layout = Record<string, unknown>;

export interface Figure {
  data: Trace[];
  layout: Layout;
}

export const FIGURE_WIDTH = 780;
export const FIGURE_FONT = "DejaVu Sans";
