import { EXIT } from './exit.js';
import { runProgram } from './program.js';
import { onStdoutError, stdoutFailed } from './stdout.js';

// Output that cannot be written is no reason to abandon a build, but a command whose stdout was lost has not succeeded.
process.stderr.on('error', () => {});
process.stdout.on('error', onStdoutError);
process.on('exit', (exitCode) => {
  if (exitCode === 0 && stdoutFailed())
    process.exitCode = process.argv[2] === 'build' ? EXIT.partial : EXIT.failed;
});

runProgram(process.argv).then((exitCode) => {
  process.exitCode = exitCode;
  // After an interruption, do not wait for a tool that is still being asked its version.
  if (exitCode >= EXIT.SIGHUP) process.stdout.write('', () => process.exit());
});

// Node exits when nothing is left to wait for. If the command has not finished by then, it has failed. This is set
// after the arguments are parsed, because commander ends `codexis help` with whatever code it finds here.
process.exitCode = EXIT.failed;
