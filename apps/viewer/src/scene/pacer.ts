const REST_MILLIS = { least: 50, most: 1000 };

/**
 * Spaces frames out where there is no graphics card. Drawing then takes the very cores that the server needs, so each
 * frame is followed by a rest as long as it took, up to a second.
 */
export class Pacer {
  private drawing: { readonly fence: WebGLSync; readonly since: number } | undefined;
  private restUntil = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  isReady(now: number): boolean {
    const { gl, drawing } = this;
    if (drawing) {
      if (gl.getSyncParameter(drawing.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return false;
      gl.deleteSync(drawing.fence);
      this.drawing = undefined;
      this.restUntil = now + Math.max(REST_MILLIS.least, Math.min(REST_MILLIS.most, now - drawing.since));
    }
    return now >= this.restUntil;
  }

  /** Call it once a frame's commands have been issued. */
  drew(since: number): void {
    const fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
    if (fence) this.drawing = { fence, since };
  }
}
