/**
 * Frees the shared pages of worlds that this worker has let go of. V8 does not count shared memory as pressure, and an
 * idle worker allocates nothing, so they would otherwise stay until some unrelated collection.
 */
export async function collectGarbage(): Promise<void> {
  try {
    const { Session } = await import('node:inspector/promises');
    const session = new Session();
    session.connect();
    await session.post('HeapProfiler.collectGarbage');
    session.disconnect();
  } catch {
    // This Node has no inspector, or may not use it. The pages go at the next ordinary collection.
  }
}
