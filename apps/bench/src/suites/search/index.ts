import type { Row, Suite } from '../../suite';
import { speedRows } from './speed';
import { editRows, garbageRow, modeRows, scaleRows, sealedRows } from './stresses';
import { loadWorkloads } from './workloads';

/** The ordinary search, beside the peer. */
export const search: Suite = async (context) => speedRows(await loadWorkloads(context), context);

/** Harder searches, each beside the ordinary one. */
export const stress: Suite = async (context) => {
  const rows: Row[] = [];
  for (const workload of await loadWorkloads(context)) {
    context.log(`stress: ${workload.name}`);
    rows.push(
      ...(await editRows(workload, context)),
      ...(await sealedRows(workload, context)),
      ...(await modeRows(workload, context)),
      garbageRow(workload),
      ...scaleRows(workload, context),
    );
  }
  return rows;
};
