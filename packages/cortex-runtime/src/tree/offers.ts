import type { Agent } from '@mobwise/cortex-sensing';
import type { Action, ActionCategory } from '../core/action';
import { ALL_CONTROLS, controlSetOf } from '../core/controls';

/** An action on the terms that one leaf of a tree gives it. Those terms hold for as long as it runs. */
export interface Offer<A extends Agent = Agent> {
  readonly action: Action<A>;
  readonly priority: number;
  readonly category: ActionCategory;
  /** @internal The controls that it takes, as bits. Offers that users make have none. */
  readonly controls?: number;
}

/** The offers that an agent has taken up, as a linked list. */
export interface Running<A extends Agent> {
  readonly offer: Offer<A>;
  readonly next: Running<A> | undefined;
}

/** An emergency takes every control, whatever its action claims. */
export function controlsOf<A extends Agent>({ controls, category, action }: Offer<A>): number {
  return controls ?? (category === 'EMERGENCY' ? ALL_CONTROLS : controlSetOf(action.claims));
}

/** An emergency beats anything else, whatever their priorities. */
export function outranks<A extends Agent>(a: Offer<A>, b: Offer<A>): boolean {
  const isEmergency = a.category === 'EMERGENCY';
  return isEmergency === (b.category === 'EMERGENCY') ? a.priority > b.priority : isEmergency;
}

export function isRunning<A extends Agent>(offer: Offer<A>, running: Running<A> | undefined): boolean {
  for (let each = running; each !== undefined; each = each.next) if (each.offer === offer) return true;
  return false;
}

/** Where the nodes of a tree put their offers. It is reused, so that asking a tree allocates nothing. */
export class OfferStack<A extends Agent> {
  readonly offers: Offer<A>[] = [];
  size = 0;

  push(offer: Offer<A>): void {
    this.offers[this.size++] = offer;
  }

  /** Of the offers from `base` up, keeps those that pass, in their order. Returns the controls that they take. */
  keep(base: number, passes: (offer: Offer<A>, taken: number) => boolean): number {
    const end = this.size;
    let taken = 0;
    this.size = base;
    for (let i = base; i < end; i++) {
      const offer = this.offers[i]!;
      if (!passes(offer, taken)) continue;
      taken |= controlsOf(offer);
      this.push(offer);
    }
    return taken;
  }

  /** Sorts the offers from `base` up, best first. A tie goes to the running one, and then to the earlier. */
  rank(base: number, running: Running<A> | undefined): void {
    const { offers } = this;
    for (let i = base + 1; i < this.size; i++) {
      const offer = offers[i]!;
      let place = i;
      for (; place > base && isAhead(offer, offers[place - 1]!, running); place--) offers[place] = offers[place - 1]!;
      offers[place] = offer;
    }
  }
}

function isAhead<A extends Agent>(offer: Offer<A>, other: Offer<A>, running: Running<A> | undefined): boolean {
  if (outranks(offer, other)) return true;
  return !outranks(other, offer) && isRunning(offer, running) && !isRunning(other, running);
}

const SHARED_STACK = new OfferStack();

/** Whoever uses it notes its size first and restores that afterwards, so trees may be asked within each other. */
export function sharedStack<A extends Agent>(): OfferStack<A> {
  return SHARED_STACK as OfferStack<A>;
}
