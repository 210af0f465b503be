import type { Row } from './suite';

/** A ratio that should be `least` or more. */
export function atLeast(measure: string, value: number, least: number): Row {
  return { measure, value, unit: 'times', target: { text: `${least} or more`, met: value >= least } };
}

export function atMost(measure: string, value: number, unit: string, most: number): Row {
  return { measure, value, unit, target: { text: `${most} or less`, met: value <= most } };
}

/** A figure that should be within `factor` times another of the same run. */
export function withinRow(
  measure: string,
  unit: string,
  value: number,
  name: string,
  base: number,
  factor: number,
): Row {
  return {
    measure,
    value,
    unit,
    baseline: { name, value: base },
    target: { text: `within ${factor} times`, met: value <= base * factor },
  };
}
