/** A reporter that fails the run when any test was skipped. */
export default class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    for (const test of skipped) console.error(`Skipped, which counts as a failure here: ${test.fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  }
}
