import type { FailureReason } from '../core/action';
import type { Feedback } from '../core/mind';
import { goalLabel } from '../tree/behaviour-tree';

/** What an explanation is made from. */
export interface Grounds {
  readonly doing: string;
  /** The labels of the conditions that lead to the running action. */
  readonly conditions: readonly string[];
  readonly goal: { readonly name: string; readonly reason?: string | undefined } | undefined;
  readonly scores: readonly { readonly name: string; readonly score: number; readonly penalty: number }[];
  readonly feedback: Feedback | undefined;
  readonly age: number;
}

const SETBACKS: Readonly<Record<FailureReason, string>> = {
  NO_PATH: 'found no route',
  STUCK: 'got stuck',
  TARGET_LOST: 'lost its target',
  BLOCKED: 'was thwarted',
  DANGER: 'met danger',
  COOLDOWN: 'was not ready',
  PRECONDITION: 'lacked what it needed',
  UNSUITABLE_CONDITIONS: 'found the conditions unsuitable',
};

function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

export function explanationOf({ doing, conditions, goal, scores, feedback, age }: Grounds): string {
  const causes = conditions.map((label) => (goal && label === goalLabel(goal.name) ? (goal.reason ?? label) : label));
  const sentences = [causes.length > 0 ? `${doing}, because ${causes.join(' and ')}` : doing];
  if (goal !== undefined) {
    const ranking = scores
      .toSorted((a, b) => b.score - a.score)
      .map(({ name, score, penalty }) => `${name} ${Math.round(score)}${penalty > 0 ? ' after a failure' : ''}`);
    sentences.push(`its goal is ${goal.name}${ranking.length > 1 ? ` (scores: ${ranking.join(', ')})` : ''}`);
  }
  if (feedback !== undefined) {
    const ticks = age - feedback.age;
    const when = ticks === 0 ? 'just now' : `${ticks} ${ticks === 1 ? 'tick' : 'ticks'} ago`;
    sentences.push(`${when}, ${feedback.action} ${SETBACKS[feedback.reason] ?? `reported ${feedback.reason}`}`);
  }
  return sentences.map(sentence).join(' ');
}
