/** Shared memory where the platform has it. An ordinary browser page has none, and has no workers to share with. */
export function allocate(bytes: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === 'function' ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}

/** An address counts 32-byte units: the page in its high bits, and the unit within the page in its low 13. */
export const UNIT_BYTES = 32;
export const PAGE_SHIFT = 13;
export const PAGE_UNITS: number = 1 << PAGE_SHIFT;
export const PAGE_BYTES: number = PAGE_UNITS * UNIT_BYTES;

/**
 * The pages of closed worlds. V8 feels no pressure from shared memory and may not collect them for a long time, so new
 * worlds take them over. They are held weakly, so that those which nobody takes still go back to the system.
 */
let sparePages: WeakRef<ArrayBufferLike[]> | undefined;

/** Hands out slots in pages. Slots come in a handful of sizes, so a freed one simply waits for the next of its size. */
export class PageAllocator {
  private readonly freeSlots = new Map<number, number[]>();
  private readonly pages: ArrayBufferLike[] = [];
  /** Address 0 is never handed out, so that it can mean "none". */
  private next = 1;

  constructor(private readonly onPage: (page: ArrayBufferLike) => void) {}

  /** The slot holds whatever it held before. */
  take(units: number): number {
    const reused = this.freeSlots.get(units)?.pop();
    if (reused !== undefined) return reused;
    const end = this.pages.length * PAGE_UNITS;
    if (this.next + units > end) {
      const page = sparePages?.deref()?.pop() ?? allocate(PAGE_BYTES);
      this.next = Math.max(this.next, end);
      this.pages.push(page);
      this.onPage(page);
    }
    this.next += units;
    return this.next - units;
  }

  release(address: number, units: number): void {
    const slots = this.freeSlots.get(units);
    if (slots) slots.push(address);
    else this.freeSlots.set(units, [address]);
  }

  /** Gives up every page. Nothing may be taken afterwards. */
  close(): void {
    this.freeSlots.clear();
    sparePages = new WeakRef(this.pages.splice(0).concat(sparePages?.deref() ?? []));
  }
}
