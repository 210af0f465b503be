interface Task {
  readonly run: () => void;
  /** Undefined for a task that runs once. */
  readonly period: number | undefined;
  due: number;
}

/** Runs tasks on the game's clock rather than the wall's, so that they pause and step with the game. */
export class Scheduler {
  private readonly tasks = new Set<Task>();
  private now = 0;

  /** Runs the task once, `ticks` from now and never in the current tick. Returns a function that cancels it. */
  after(ticks: number, run: () => void): () => void {
    return this.add({ run, period: undefined, due: this.now + Math.max(1, ticks) });
  }

  /** Runs the task every `ticks`, starting that far from now. Returns a function that cancels it. */
  every(ticks: number, run: () => void): () => void {
    return this.add({ run, period: Math.max(1, ticks), due: this.now + Math.max(1, ticks) });
  }

  tick(): void {
    this.now++;
    for (const task of this.tasks) {
      if (task.due > this.now) continue;
      if (task.period === undefined) this.tasks.delete(task);
      else task.due += task.period;
      task.run();
    }
  }

  private add(task: Task): () => void {
    this.tasks.add(task);
    return () => void this.tasks.delete(task);
  }
}
