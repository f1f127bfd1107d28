import { DEFAULTS } from '../build/options.js';
import { Failure } from '../diagnostics/failure.js';
import { DEFAULT_FORMATS, FORMATS } from '../formats/registry.js';
import { routeOptionsOf } from '../formats/route-options.js';
import { installedFile, release } from '../installation.js';
import { Command, CommanderError, Option } from './commander.js';
import { EXIT, UsageError } from './exit.js';
import {
  cacheFlags,
  cacheFolderFlags,
  limitFlags,
  list,
  logFlags,
  nonEmpty,
  port,
  queueClientFlags,
  queueFlags,
  readingFlags,
} from './flags.js';
import { refuseSlips } from './slips.js';
import { harmless } from './text.js';

const MANUSCRIPT = "a Word or Markdown file, or a book's folder";
const EDITIONS = "some of the book's editions, or all";
const ISOLATE = 'run each job in a container of its own, with bubblewrap';

const FIRST_STEPS = `
To begin:
  codexis preview novel.docx               see the book in your browser
  codexis build novel.docx                 make a PDF, an EPUB and a web page
  codexis build novel.docx -f print,cover  make the two files of a paperback
  codexis check novel.docx --store kdp     see what Amazon would refuse`;

const FORMAT_HELP = `
Formats:
  pdf, html         for reading on a screen
  print, cover      the inside and the cover of a printed book
  epub              the ebook for every store, Amazon included
  mobi, azw3, kfx   for copying to a Kindle
  docx, submission  Word files for an editor and for an agent; not among "all"`;

/** Resolves to the exit code. Each command's code is loaded only when it runs. */
export async function runProgram(argv: string[]): Promise<number> {
  let exitCode: number = EXIT.built;
  const program = new Command('codexis')
    .description('Turn one Word or Markdown manuscript into a finished book in every format.')
    .addHelpText('after', () => `${FIRST_STEPS}\n\nThe manual: ${installedFile('../README.md')}`)
    .version(release.version)
    // Without it, a --version after a command would end that command.
    .enablePositionalOptions()
    .exitOverride()
    .hook('preAction', async () => (await import('../engine/tune.js')).tuneEngine());

  const offered = FORMATS.filter(({ internal }) => !internal).map(({ name }) => name);
  const build = program
    .command('build')
    .description('build one book or many')
    .argument('<manuscript...>', "a Word or Markdown file, a book's folder, or a quoted pattern")
    .addHelpText('after', FORMAT_HELP)
    .option('-f, --formats <list>', `${offered.join(', ')} or all (default: ${DEFAULT_FORMATS})`, list)
    .option('--edition <list>', EDITIONS, list)
    .option('-o, --out <dir>', `output folder (default: ${DEFAULTS.out})`, nonEmpty)
    .option('--strict', 'fail on a warning')
    .option('--watch', 'build again whenever a file of the book changes')
    .option('--json', 'print the result map on stdout, and nothing else')
    .option('--isolate', ISOLATE)
    .action(async (manuscripts, flags) => {
      exitCode = await (await import('./commands/build.js')).build(manuscripts, flags);
    });
  for (const { flag, description, values } of routeOptionsOf(FORMATS))
    build.addOption(new Option(flag, description).choices(values));
  for (const addFlags of [readingFlags, limitFlags, cacheFlags, queueClientFlags, logFlags]) addFlags(build);

  const check = program
    .command('check')
    .description('report what a store would refuse; write no book')
    .argument('<manuscript>', MANUSCRIPT)
    .option('--store <list>', "kdp, ingram, apple or kobo (default: the edition's, or all)", list)
    .option('--edition <list>', EDITIONS, list)
    .option('-f, --formats <list>', 'print or epub (default: what the stores take)', list)
    .option('--strict', 'fail on a warning')
    .option('--json', 'print the report as JSON')
    .action(async (manuscript, flags) => {
      exitCode = await (await import('./commands/check.js')).check(manuscript, flags);
    });
  for (const addFlags of [readingFlags, limitFlags, cacheFlags]) addFlags(check);

  const preview = program
    .command('preview')
    .description('show the pages and the ebook in a browser, as you save')
    .argument('<manuscript>', MANUSCRIPT)
    .option(
      '--port <n>',
      'on 127.0.0.1; 0 for any that is free (default: 4310, or any if that is taken)',
      port,
    )
    .option('--edition <name>', "one of the book's editions", list)
    .action(async (manuscript, flags) => {
      exitCode = await (await import('./commands/preview.js')).preview(manuscript, flags);
    });
  for (const addFlags of [readingFlags, limitFlags, cacheFlags]) addFlags(preview);

  program
    .command('init')
    .description('start a book in Markdown; it overwrites nothing')
    .argument('[folder]', 'where to start it', '.')
    .addOption(
      new Option('--template <kind>', 'the kind of book').choices(['novel', 'technical']).default('novel'),
    )
    .action(async (folder, flags) => {
      exitCode = await (await import('./commands/init.js')).init(folder, flags);
    });

  program
    .command('themes')
    .description('list the designs that come with Codexis')
    .option('--json', 'print them as JSON')
    .action(async (flags) => {
      exitCode = (await import('./commands/themes.js')).themes(flags);
    });

  program
    .command('doctor')
    .description('say which formats work here, and how to get the rest')
    .option('--json', 'print it as JSON')
    .action(async (flags) => {
      exitCode = await (await import('./commands/doctor.js')).doctor(flags);
    });

  const worker = program
    .command('worker')
    .description('take jobs from a queue, until SIGTERM or Ctrl-C')
    .option('--isolate', ISOLATE)
    .action(async (flags) => {
      exitCode = await (await import('./commands/worker.js')).worker(flags);
    });
  for (const addFlags of [queueFlags, limitFlags, cacheFlags, logFlags]) addFlags(worker);

  const cache = program
    .command('cache')
    .description('show what the cache holds, or clear it')
    .addArgument(program.createArgument('[action]').choices(['show', 'clear']).default('show'))
    .option('--json', 'print it as JSON')
    .action(async (action, flags) => {
      exitCode = await (await import('./commands/cache.js')).cache(action, flags);
    });
  cacheFolderFlags(cache);

  try {
    refuseSlips(argv.slice(2), ['help', ...program.commands.map((command) => command.name())]);
    await program.parseAsync(argv);
    return exitCode;
  } catch (thrown) {
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.built : EXIT.usage;
    if (thrown instanceof Failure) {
      process.stderr.write(
        `error: ${harmless(thrown.message)}\n${thrown.hint ? `  hint: ${thrown.hint}\n` : ''}`,
      );
      return EXIT.failed;
    }
    if (!(thrown instanceof UsageError)) throw thrown;
    process.stderr.write(`error: ${thrown.message}\n`);
    return EXIT.usage;
  }
}
