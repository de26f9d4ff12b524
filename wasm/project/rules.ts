import glue, { type MainModule } from '#core/layout.js';
import { MidfeaError } from '../errors.js';
import { checked, instantiate } from '../runtime/core.js';

/** The core's rules for which files are samples, which the command follows too. */
export type Rules = MainModule;

export function startRules(address: string | URL): Promise<Rules> {
  return instantiate(glue, address);
}

/** As `checked`, for a call whose data is a project. */
export function ruled<Result>(rules: Rules, result: Result): Exclude<Result, null> {
  try {
    return checked(rules, result);
  } catch (error) {
    const { code, message } = error as MidfeaError;
    throw code === 'BAD_DATA' ? new MidfeaError('BAD_PROJECT', message) : error;
  }
}
