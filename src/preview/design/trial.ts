import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import pLimit from 'p-limit';
import { reasonOf } from '../../build/errors.js';
import { isThemeFile } from '../../config/theme/bundled.js';
import { Failure } from '../../diagnostics/failure.js';
import type { Input, ReadOptions } from '../../manuscript/manuscript.js';
import type { DesignNotice } from '../protocol.js';
import { CONTROLS } from './controls.js';
import { readSettingsFile, type SettingsFile, writeSettingsFile } from './settings-file.js';
import { settingIn, Uneditable, withSetting } from './settings-text.js';

/** The read options that the page may change. */
export type Tried = Pick<ReadOptions, 'edition' | 'theme' | 'trim' | 'unsaved'>;

interface Choice {
  path: string[];
  /** Without one, the setting is taken out. */
  value?: string;
}

interface TrialSetup {
  folder(): Promise<string>;
  flags: Omit<Tried, 'unsaved'>;
  onNotice(notice: DesignNotice): void;
}

/**
 * The edition and the design that the author is trying. Choices are laid over the text of codexis.yaml in memory, and
 * the book is read with that text, so Save writes exactly what was shown.
 */
export class Trial {
  readonly #inTurn = pLimit(1);
  readonly #flags: TrialSetup['flags'];
  #file: SettingsFile = { path: '' };
  #choices: Choice[] = [];
  #editions: string[] = [];
  #isAnotherBooks = false;
  #revision = randomUUID();
  #changed = new AbortController();
  #remark: string | undefined;

  constructor(private readonly setup: TrialSetup) {
    this.#flags = { ...setup.flags };
  }

  /** Aborts when the author next changes something here. */
  get changed(): AbortSignal {
    return this.#changed.signal;
  }

  get options(): Tried {
    return this.#optionsWith(this.#choices);
  }

  /** As they would be if this theme were chosen. */
  optionsWithTheme(value: string): Tried {
    const others = this.#choices.filter(({ path }) => path.at(-1) !== 'theme');
    const path = this.#pathOf('theme');
    if (this.#obstacle()) return { ...this.options, theme: value };
    return { ...this.#optionsWith([...others, { path, value }]), theme: undefined };
  }

  /** Reads the file again, and gives what it found. */
  refresh(): Promise<Input[]> {
    return this.#inTurn(async () => {
      await this.#reread();
      return this.#file.input ? [this.#file.input] : [];
    });
  }

  /** What a reading found. Settings whose `chapters` were not used are those of another book in the folder. */
  learn({ editions, listsChapters }: { editions: string[]; listsChapters: boolean }): void {
    this.#editions = editions;
    this.#isAnotherBooks = !listsChapters && this.#stated(['chapters']) !== undefined;
    this.#post();
  }

  /** Without a name, the book itself. */
  chooseEdition(name: string | undefined): void {
    if (name !== undefined && !this.#editions.includes(name)) throw refusal('The book has no such edition.');
    this.#flags.edition = name;
    this.#change();
  }

  offers(key: string, value: string | undefined): boolean {
    const control = this.#controls().find((one) => one.key === key);
    return !!control && (value === undefined || control.options.some((option) => option.value === value));
  }

  /** Without a value, the setting goes back to the theme's. */
  choose(key: string, value: string | undefined): void {
    if (!this.offers(key, value)) throw refusal('The preview does not offer that setting.');
    const obstacle = this.#obstacle();
    if (obstacle) throw refusal(obstacle);
    const path = this.#pathOf(key);
    const choices = this.#choices.filter((choice) => choice.path.join() !== path.join());
    if (value !== this.#stated(path)) choices.push({ path, value });
    if (this.#textWith(choices) === undefined)
      throw refusal(`The way that ${this.#name} states "${key}" can be changed only in an editor.`);
    this.#choices = choices;
    // A flag would hide the choice.
    if (key === 'theme' || key === 'trim') this.#flags[key] = undefined;
    this.#change();
  }

  discard(): void {
    this.#choices = [];
    this.#change();
  }

  /** `revision` is that of the notice which the author saw. */
  save(revision: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#reread();
      const [file, saving] = [this.#file, this.#choices];
      const text = this.#textWith(saving);
      const changed = refusal(`${this.#name} has changed, so nothing was saved. Look again, and then save.`);
      if (revision !== this.#revision || text === undefined) throw changed;
      if (saving.length === 0) return;
      const written = await writeSettingsFile(file, text).catch((thrown) => {
        throw refusal(`${this.#name} cannot be written: ${reasonOf(thrown)}.`);
      });
      if (!written) throw changed;
      this.#choices = this.#choices.filter((choice) => !saving.includes(choice));
      this.#file = { path: file.path, text };
      this.#change(`Saved to ${this.#name}.`);
    });
  }

  get #name(): string {
    return basename(this.#file.path);
  }

  /** Where an editor has changed the very setting that was chosen here, the editor wins. */
  async #reread(): Promise<void> {
    const before = this.#file;
    this.#file = await readSettingsFile(await this.setup.folder());
    if (this.#file.text === before.text && this.#file.path === before.path) return;
    const kept = this.#choices.filter(
      ({ path }) => !this.#file.obstacle && this.#stated(path) === settingIn(before.text ?? '', path),
    );
    const lost = this.#choices.filter((choice) => !kept.includes(choice)).map(({ path }) => path.join('.'));
    this.#choices = kept;
    this.#remark =
      lost.length > 0 ? `${this.#name} has changed, and its ${lost.join(', ')} stands.` : undefined;
    this.#revision = randomUUID();
    this.#post();
  }

  #stated(path: string[]) {
    return settingIn(this.#file.text ?? '', path);
  }

  /** While an edition of the file's is shown, choices are that edition's. */
  #pathOf(key: string): string[] {
    const edition = ['editions', this.#flags.edition ?? ''];
    return [...(this.#stated(edition) ? edition : []), ...key.split('.')];
  }

  #obstacle(): string | undefined {
    const reason = this.#isAnotherBooks ? 'lists the chapters of another book' : this.#file.obstacle;
    return reason && `${this.#name} ${reason}, so the design cannot be changed here.`;
  }

  #textWith(choices: readonly Choice[]): string | undefined {
    try {
      return choices.reduce(
        (text, { path, value }) => withSetting(withSidesApart(text, path), path, value),
        this.#file.text ?? '',
      );
    } catch (thrown) {
      if (thrown instanceof Uneditable) return undefined;
      throw thrown;
    }
  }

  #optionsWith(choices: readonly Choice[]): Tried {
    const text = choices.length > 0 ? this.#textWith(choices) : undefined;
    return { ...this.#flags, unsaved: text === undefined ? undefined : { path: this.#file.path, text } };
  }

  /** A theme file of the author's stays among the themes while another is tried. */
  #controls() {
    const own = this.#stated(this.#pathOf('theme')) ?? this.#stated(['theme']);
    return CONTROLS.map((control) =>
      control.key === 'theme' && typeof own === 'string' && isThemeFile(own)
        ? { ...control, options: [{ value: own, label: 'Your own' }, ...control.options] }
        : control,
    );
  }

  #change(remark?: string): void {
    this.#remark = remark;
    this.#revision = randomUUID();
    this.#post();
    const changed = this.#changed;
    this.#changed = new AbortController();
    changed.abort();
  }

  #post(): void {
    const text = this.#textWith(this.#choices) ?? this.#file.text ?? '';
    const { edition } = this.#flags;
    this.setup.onNotice({
      type: 'design',
      revision: this.#revision,
      file: this.#name,
      editions: [...new Set([...this.#editions, ...(edition ? [edition] : [])])],
      edition,
      changesEdition: this.#pathOf('theme').length > 1,
      controls: this.#controls(),
      stated: CONTROLS.map(({ key }) => key).filter((key) => settingIn(text, this.#pathOf(key))),
      unsaved: this.#choices.length,
      obstacle: this.#obstacle(),
      remark: this.#remark,
    });
  }
}

/** `running-heads: title` speaks for both pages. Before one of them changes, each is given its own line. */
function withSidesApart(text: string, path: readonly string[]): string {
  const group = path.slice(0, -1);
  const both = group.at(-1) === 'running-heads' && settingIn(text, group);
  if (typeof both !== 'string') return text;
  return ['left', 'right'].reduce(
    (changed, side) => withSetting(changed, [...group, side], both),
    withSetting(text, group, undefined),
  );
}

function refusal(message: string): Failure {
  return new Failure('input', message);
}
