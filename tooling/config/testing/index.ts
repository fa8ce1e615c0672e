import { join } from "node:path";

/** Tests of outside data skip themselves without it: `describe.skipIf(!hasTestData)`. */
export const hasTestData = Boolean(process.env.TENFOLD_TEST_DATA);

/** A path inside the folder that `TENFOLD_TEST_DATA` names. */
export const testData = (...parts) => join(process.env.TENFOLD_TEST_DATA ?? "", ...parts);
