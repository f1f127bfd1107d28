import { EXIT } from './exit.js';
import { runProgram } from './program.js';

// A reader that has seen enough, such as `head`, is no reason to abandon a build.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// Node ends when nothing is left to wait for, and a command that was lost on the way must not pass for a success.
process.exitCode = EXIT.failed;

runProgram(process.argv).then((exitCode) => {
  process.exitCode = exitCode;
  // All that matters has been stopped and tidied, and a tool that is still being asked its version ends with us.
  if (exitCode >= EXIT.SIGHUP) process.stdout.write('', () => process.exit());
});
