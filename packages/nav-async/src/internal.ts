// For Mobwise's own packages. Nothing here is part of the released surface.
export { Admission } from './admission/admission';
export { Job, type JobHolder } from './jobs/job';
export { JobList } from './jobs/job-list';
export { type FieldLimits, type Query, requestOf } from './jobs/query';
export type { RequestKind } from './jobs/request-kinds';
export { answerAtOnce, CANCELLED, SearchJob } from './jobs/search-job';
export { poolOf } from './pathfinding-service';
export { poolSize } from './pool/options';
export type { SearchPool } from './pool/search-pool';
