import { EXIT } from './exit.js';
import { onStdoutError, stdoutFailed } from './stdout.js';

const [command, ...rest] = process.argv.slice(2);

// Output that cannot be written is no reason to abandon a build, but a command whose stdout was lost has not succeeded.
process.stderr.on('error', () => {});
process.stdout.on('error', onStdoutError);
process.on('exit', (exitCode) => {
  if (exitCode === 0 && stdoutFailed()) process.exitCode = command === 'build' ? EXIT.partial : EXIT.failed;
});

const needsWorker = command === 'build' && !rest.includes('--isolate');
const stopUnused = needsWorker ? (await import('./first-worker.js')).startFirstWorker() : undefined;
const { runProgram } = await import('./program.js');

runProgram(process.argv)
  .finally(stopUnused)
  .then((exitCode) => {
    process.exitCode = exitCode;
    // After an interruption, do not wait for a tool that is still being asked its version.
    if (exitCode >= EXIT.SIGHUP) process.stdout.write('', () => process.exit());
  });

// Node exits when nothing is left to wait for. If the command has not finished by then, it has failed. This is set
// after the arguments are parsed, because commander ends `codexis help` with whatever code it finds here.
process.exitCode = EXIT.failed;
