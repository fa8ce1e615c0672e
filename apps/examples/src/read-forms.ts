// Reads a folder of scanned forms, whose fields its form.json describes, and flags the doubtful. Arguments: [FOLDER]
import { checkForm, createReader } from "@tenfold/reader";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sharp from "sharp";

const [folder = fileURLToPath(new URL("../data/forms", import.meta.url))] = process.argv.slice(2);
const form = checkForm(JSON.parse(await readFile(join(folder, "form.json"), "utf8")));
const scans = (await readdir(folder)).filter((file) => /\.(png|jpe?g)$/i.test(file)).sort();

const reader = await createReader();
const rows: Record<string, string>[] = [];
for (const file of scans) {
  const { data, info } = await sharp(join(folder, file), { autoOrient: true })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const fields = await reader.readForm({ data, ...info }, form);
  const doubtful = fields.filter(({ accepted }) => !accepted).map(({ name }) => name);
  const values = Object.fromEntries(fields.map(({ name, text }) => [name, text]));
  rows.push({ file, ...values, "to check": doubtful.join(", ") });
}
reader.dispose();
console.table(rows);
