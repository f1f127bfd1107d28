import { writeFile } from 'node:fs/promises';
import type { Design } from '../../config/settings.js';
import type { Rendered, RenderJob } from '../format.js';
import { writeKfx } from './file/write.js';
import { renderPictures } from './pictures.js';
import { tellStory } from './story/story.js';

/** The built-in writer. The Book becomes a tree of KFX's elements, and the tree becomes the file. */
export async function renderKfx(job: RenderJob, design: Design): Promise<Rendered> {
  job.progress(0, 'images');
  const pictures = await renderPictures(job.book, design, job);
  job.progress(0.5, 'text');
  const story = tellStory(job.book, design, pictures);
  job.progress(0.7, 'writing');
  await writeFile(job.output, writeKfx(story, job.book.metadata, job.report));
  return { usedEnvironment: pictures.cover.usedEnvironment };
}
