/** One thing that the left button can do in the world. */
export interface Tool {
  readonly label: string;
  readonly hint: string;
  /** Shown beside the hint. */
  readonly options?: HTMLElement;
  /** A press and release in one place. */
  click?(event: MouseEvent): void;
  /** A tool that has these takes left drags from the camera. */
  readonly drag?: { start(event: MouseEvent): void; move(event: MouseEvent): void; end(event: MouseEvent): void };
  /** Called when another tool is taken, and on Escape. */
  putDown?(): void;
}
