// `npm run golden [theme...]` renews the golden pages of those themes, or of all.
import { execa } from 'execa';

const themes = process.argv.slice(2).join('|') || '.+';
const { exitCode } = await execa('vitest', ['run', 'test/golden', '-t', `^golden pages of (${themes}) in`], {
  env: { CODEXIS_RENEW_GOLDEN: '1' },
  preferLocal: true,
  stdio: 'inherit',
  reject: false,
});
console.log('What changed is shown in test/golden/review. Look at it before you commit.');
process.exitCode = exitCode;
