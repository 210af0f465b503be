export { UserError } from './errors';
