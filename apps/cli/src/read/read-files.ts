import { createReader, type Reader } from "@tenfold/reader";
import { openImage } from "./decode.js";
import type { Deliver, Job, Result } from "./job.js";

/** One image is decoded while another is read. More would only take memory. */
const IN_HAND = 2;

/** Takes files from the job until none is left. A file that fails is a result like any other. */
export async function readFiles(job: Job, deliver: Deliver): Promise<void> {
  const reader = await createReader(job.engine);
  const work = async (): Promise<void> => {
    for (let index; (index = Atomics.add(job.next, 0, 1)) < job.files.length;) {
      deliver(index, await readFile(reader, job, job.files[index]));
    }
  };
  try {
    await Promise.all(Array.from({ length: IN_HAND }, work));
  } finally {
    reader.dispose();
  }
}

async function readFile(
  reader: Reader,
  { form, digits, pattern, force }: Job,
  file: Job["files"][number],
): Promise<Result[]> {
  const failure = (error: unknown): { error: string } => ({ error: (error as Error).message });
  let pages;
  try {
    pages = openImage(file.path);
  } catch (error) {
    return [{ file: file.path, ...failure(error) }];
  }
  const results: Result[] = [];
  for (const decode of pages) {
    const result: Result = { file: file.path, page: pages.length > 1 ? results.length + 1 : undefined };
    results.push(result);
    try {
      const image = await decode();
      const lines = form
        ? (result.fields = await reader.readForm(image, form))
        : (result.lines = await reader.read(image, { digits, pattern }));
      if (file.drawing === undefined) continue;
      const { annotate } = await import("./annotate.js");
      await annotate(
        image,
        lines,
        file.drawing.replace(/(?=\.\w+$)/, result.page ? `.page${result.page}` : ""),
        force,
      );
    } catch (error) {
      Object.assign(result, failure(error));
    }
  }
  return results;
}
