import { afterAll, expect, it } from "vitest";
import { checkForm, createReader } from "../src/index.js";
import { Sheet } from "./sheet.js";

const reader = await createReader({ threads: 1 });
afterAll(() => reader.dispose());

const FORM = {
  width: 500,
  height: 300,
  fields: [
    { name: "postcode", box: { x: 60, y: 40, width: 200, height: 56 }, digits: 5 },
    { name: "day", box: { x: 60, y: 120, width: 90, height: 56 }, digits: 2 },
    { name: "month", box: { x: 150, y: 120, width: 90, height: 56 }, digits: 2 },
    { name: "extra", box: { x: 60, y: 200, width: 200, height: 56 }, optional: true },
  ],
};

/** The form with its boxes printed, at `scale` pixels a unit and shifted on the glass. */
function scan(values, { scale = 1, shift = 0 } = {}) {
  const sheet = new Sheet(FORM.width * scale, FORM.height * scale);
  FORM.fields.forEach(({ box }, i) => {
    const [x, y] = [(box.x + shift) * scale, (box.y + shift) * scale];
    sheet.frame({ x, y, width: box.width * scale, height: box.height * scale }, 1.5 * scale);
    sheet.write(values[i] ?? "", x + 16 * scale, y + 10 * scale, 36 * scale);
  });
  return sheet;
}

const cells = async (image, form = FORM) =>
  (await reader.readForm(image, form)).map(({ text, accepted }) => (accepted ? text : `${text}?`));

it.each([{}, { scale: 0.6 }, { scale: 3 }, { shift: 9 }, { shift: -9 }])(
  "reads each field, with its leading zeros, from a scan with %j",
  async (options) => {
    expect(await cells(scan(["00458", "27", "03"], options))).toEqual(["00458", "27", "03", ""]);
  },
);

it("flags a field that is empty or of the wrong length", async () => {
  const [postcode, day, month] = await reader.readForm(scan(["245", "", "06"]), FORM);
  expect(postcode.accepted).toBe(false);
  expect(day).toMatchObject({ name: "day", text: "", accepted: false });
  expect(month).toMatchObject({ text: "06", accepted: true });
});

it("holds a field to its pattern", async () => {
  const fields = ["0\\d{4}", "1\\d"].map((pattern, i) => ({ ...FORM.fields[i], digits: undefined, pattern }));
  expect(await reader.readForm(scan(["00458", "503"]), { ...FORM, fields })).toMatchObject([
    { text: "00458", accepted: true },
    { accepted: false, doubt: "wrong-format" },
  ]);
});

it("does not accept the part of a number that fits in its box", async () => {
  const form = { ...FORM, fields: [{ name: "total", box: { x: 60, y: 40, width: 110, height: 56 } }] };
  const [cell] = await cells(new Sheet(500, 300).write("25000", 76, 50, 36), form);
  expect(cell).toMatch(/\?$/);
});

it("keeps a point that hangs below its box, and leaves out a label's beside it", async () => {
  const form = { ...FORM, fields: [{ name: "total", box: { x: 70, y: 30, width: 200, height: 50 } }] };
  expect(await cells(new Sheet(500, 300).write(".", 60, 50, 36).write("20.50", 76, 50, 36), form)).toEqual([
    "20.50",
  ]);
});

it("leaves out a colon inside a box, and never accepts a dot of a sparse line as a point", async () => {
  const form = { ...FORM, fields: [{ name: "total", box: { x: 60, y: 30, width: 170, height: 64 } }] };
  const colon = new Sheet(500, 300).write("305", 90, 40, 40).dot(70, 78, 2.2, 30).dot(70, 66, 2.2, 30);
  const dotted = new Sheet(500, 300).write("305", 80, 40, 40, { pitch: 44 });
  for (let x = 66; x < 226; x += 22) dotted.dot(x, 86, 2.4, 30);
  expect(await cells(colon, form)).toEqual(["305"]);
  expect((await cells(dotted, form))[0]).toMatch(/^305$|^\.?305\.?\?$/);
});

it("does not take a scribbled optional field for an empty one", async () => {
  const sheet = scan([]).stroke([80, 210, 240, 245, 90, 240, 230, 212, 120, 248, 200, 208], 3);
  expect((await reader.readForm(sheet, FORM))[3].accepted).toBe(false);
});

it("refuses a scan that lies on its side", async () => {
  await expect(reader.readForm(new Sheet(300, 500), FORM)).rejects.toThrow(
    "not the shape of the form's 500×300",
  );
});

const [FIELD] = FORM.fields;
it.each([
  [[], "expected an object"],
  [{ fields: [FIELD] }, `page's "width" and "height"`],
  [{ ...FORM, fields: [] }, `"fields" must be a list`],
  [{ ...FORM, fields: [FIELD, FIELD] }, `two fields are named "postcode"`],
  [{ ...FORM, fields: [{ box: FIELD.box }] }, `field 1: give it a "name"`],
  [{ ...FORM, fields: [{ ...FIELD, digit: 5 }] }, `"digit" is not known`],
  [{ ...FORM, fields: [{ ...FIELD, digits: "5" }] }, `field 1 ("postcode"): digits must be a whole number`],
  [{ ...FORM, fields: [{ ...FIELD, box: [0, 0, 9, 9] }] }, `expected an object with "x", "y"`],
  [{ ...FORM, fields: [{ ...FIELD, box: { ...FIELD.box, x: 400 } }] }, "outside the 500×300 page"],
])("names what is wrong with a form (%#)", (form, message) => {
  expect(() => checkForm(form)).toThrow(message);
});
