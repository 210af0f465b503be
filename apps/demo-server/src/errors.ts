/** A mistake in what the user asked for. Its message is one line that is fit to show them, with no stack. */
export class UserError extends Error {
  override readonly name = 'UserError';
}
