import { runProgram } from './program.js';

// A reader that has seen enough, such as `head`, is no reason to abandon a build.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

process.exitCode = await runProgram(process.argv);
