import type { Agent } from '@mobwise/cortex-sensing';
import { controlsOf, type Offer, type OfferStack, outranks, type Running } from '../tree/offers';

/** One running action. An agent has at most one for each control, linked with the foremost first. */
export class Activity<A extends Agent> implements Running<A> {
  next: Activity<A> | undefined = undefined;
  /** What the action's `start` returned. */
  run: unknown = undefined;
  /** The goal that was held when the tree last offered it. */
  servedGoal: string | undefined = undefined;

  constructor(public offer: Offer<A>) {}
}

export function listOf<A extends Agent>(first: Activity<A> | undefined): Activity<A>[] {
  const activities: Activity<A>[] = [];
  for (let each = first; each !== undefined; each = each.next) activities.push(each);
  return activities;
}

/** Links the activities in this order, and returns the first. */
export function link<A extends Agent>(activities: readonly Activity<A>[]): Activity<A> | undefined {
  for (const [index, activity] of activities.entries()) activity.next = activities[index + 1];
  return activities[0];
}

/** Whether the offers from `base` up are exactly those that are running, as they are on most ticks. */
export function isUnchanged<A extends Agent>(
  first: Activity<A> | undefined,
  stack: OfferStack<A>,
  base: number,
): boolean {
  let index = base;
  for (let each = first; each !== undefined; each = each.next) {
    if (index === stack.size || stack.offers[index++] !== each.offer) return false;
  }
  return index === stack.size;
}

/** Other actions last only while the tree offers them. A LOCKED one stays so even when offered as an emergency. */
function mustFinish<A extends Agent>({ category, action }: Offer<A>): boolean {
  return category === 'LOCKED' || (category === 'EMERGENCY' && action.category === 'LOCKED');
}

/** The offers that are to run: those that must finish, and then as many of the tree's as leave them their controls. */
export function nextOffers<A extends Agent>(running: readonly Offer<A>[], offered: readonly Offer<A>[]): Offer<A>[] {
  const isOverruled = (held: Offer<A>): boolean =>
    offered.some((offer) => offer.category === 'EMERGENCY' && outranks(offer, held));
  const held = running.filter((offer) => mustFinish(offer) && !isOverruled(offer));
  const taken = held.reduce((all, offer) => all | controlsOf(offer), 0);
  return [...held, ...offered.filter((offer) => (controlsOf(offer) & taken) === 0)];
}
