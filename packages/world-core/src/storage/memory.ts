/** Shared memory where the platform has it. An ordinary browser page has none, and has no workers to share with. */
export function allocate(bytes: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === 'function' ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}

/** An address counts 32-byte units: the page in its high bits, and the unit within the page in its low 13. */
export const UNIT_BYTES = 32;
export const PAGE_SHIFT = 13;
export const PAGE_UNITS: number = 1 << PAGE_SHIFT;
export const PAGE_BYTES: number = PAGE_UNITS * UNIT_BYTES;

/** Hands out slots in pages. Slots come in a handful of sizes, so a freed one simply waits for the next of its size. */
export class PageAllocator {
  private readonly freeSlots = new Map<number, number[]>();
  private pageCount = 0;
  /** Address 0 is never handed out, so that it can mean "none". */
  private next = 1;

  constructor(private readonly onPage: (page: ArrayBufferLike) => void) {}

  /** The slot holds whatever it held before. */
  take(units: number): number {
    const reused = this.freeSlots.get(units)?.pop();
    if (reused !== undefined) return reused;
    if (this.next + units > this.pageCount * PAGE_UNITS) {
      this.next = Math.max(this.next, this.pageCount * PAGE_UNITS);
      this.onPage(allocate(PAGE_BYTES));
      this.pageCount++;
    }
    this.next += units;
    return this.next - units;
  }

  release(address: number, units: number): void {
    const slots = this.freeSlots.get(units);
    if (slots) slots.push(address);
    else this.freeSlots.set(units, [address]);
  }
}
