// A panel's width is a type, whose size is its number of vectors, so that each width is a small function of its own.
// V8 then compiles only the ones in use, and is done the sooner.
// prettier-ignore
export class One { a: u8; }
// prettier-ignore
export class Two extends One { b: u8; }
// prettier-ignore
export class Three extends Two { c: u8; }
// prettier-ignore
export class Four extends Three { d: u8; }
// prettier-ignore
export class Five extends Four { e: u8; }
// prettier-ignore
export class Six extends Five { f: u8; }
// prettier-ignore
export class Seven extends Six { g: u8; }
// prettier-ignore
export class Eight extends Seven { h: u8; }
