import type { Suite } from '../../suite';
import { loadWorkloads, requestsFor } from '../search/workloads';
import { measureCallerTime } from './caller-time';
import { measureOverload } from './overload';
import { measurePursuit } from './pursuit';
import { measureShedGarbage } from './shed-garbage';

export const run: Suite = async (context) => {
  const workload = (await loadWorkloads(context))[0]!;
  const requests = requestsFor(workload.world, workload.pairs, 'mid');
  return [
    ...(await measureCallerTime(context, requests)),
    ...(await measurePursuit(context, workload)),
    ...(await measureOverload(context, requests)),
    await measureShedGarbage(),
  ];
};
