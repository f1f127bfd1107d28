import { Failure } from '../diagnostics/failure.js';
import { type Machine, type Program, thisMachine } from './locate.js';

/** The failure for a format that needs `wanted`, or else one of `substitutes`, when none of them was found. */
export function toolMissing(
  wanted: Program,
  substitutes: Program[] = [],
  machine: Machine = thisMachine(),
): Failure {
  const misnamed = [wanted, ...substitutes].find(({ variable }) => machine.env[variable]);
  const cause = misnamed
    ? ` ${misnamed.variable} is set to ${machine.env[misnamed.variable]}, where there is no program to run.`
    : '';
  const naming = machine.env[wanted.variable]
    ? `correct ${wanted.variable} or unset it`
    : `set ${wanted.variable} to the path of its ${wanted.command}`;
  return new Failure(
    'tool-missing',
    `${wanted.name} was not found.${cause}`,
    `${wanted.installHint(machine)} If you have it already, ${naming}.`,
  );
}
