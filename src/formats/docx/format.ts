import type { Design } from '../../config/settings.js';
import type { Styles } from '../../config/theme/style.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format } from '../format.js';

export interface DocxOptions extends Omit<Design, 'styles'> {
  styles: Styles;
}

export interface SubmissionOptions {
  contact: string[];
}

const shared = {
  onlyByName: true,
  environment: fontEnvironment,
  verify: async (file: Buffer) => (await import('./verify.js')).flawInWordFile(file),
  isReplaceable: async (file: Buffer) =>
    (await import('../../manuscript/docx/own-files.js')).isAsWritten(file),
};

export const docx: Format<DocxOptions> = {
  name: 'docx',
  suffix: '.docx',
  route: async ({ settings: { design } }) => ({
    needs: [],
    options: { ...design, styles: design.styles.paged },
    cost: 0.2,
  }),
  load: async () => (await import('./editor.js')).renderDocx,
  ...shared,
};

export const submission: Format<SubmissionOptions> = {
  name: 'submission',
  suffix: '.submission.docx',
  route: async ({ settings }) => ({ needs: [], options: { contact: settings.contact ?? [] }, cost: 0.2 }),
  load: async () => (await import('./submission.js')).renderSubmission,
  ...shared,
};
