import CRC32 from "crc-32";
import type { ColumnMetaData } from "hyparquet";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";

/**
 * Throws unless a column chunk's pages fit the sizes that the footer gives, and their checksums where they have any.
 * The library trusts each page's header, and never returns from one that has lost its size.
 */
export function checkPages(file: ArrayBuffer, chunk: ColumnMetaData): void {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = new Uint8Array(file, start, Number(chunk.total_compressed_size));
  const reader = { view: new DataView(file, start, bytes.length), offset: 0 };
  const column = `column "${chunk.path_in_schema[0]}"`;
  while (reader.offset < bytes.length - 1) {
    // The fields of PageHeader in parquet.thrift. Each kind of page gives its number of values first.
    const header = deserializeTCompactProtocol(reader);
    const { field_2: unpacked, field_3: packed, field_4: checksum, field_7: dictionary } = header;
    const values = (header.field_5 ?? header.field_8 ?? dictionary)?.field_1;
    const fits =
      packed >= 0 &&
      packed <= bytes.length - reader.offset &&
      unpacked <= Math.max(Number(chunk.total_uncompressed_size), packed) &&
      values <= (dictionary ? 8 * unpacked : chunk.num_values);
    if (!fits) throw new Error(`a page of ${column} has impossible sizes`);
    const page = bytes.subarray(reader.offset, (reader.offset += packed));
    if (checksum !== undefined && CRC32.buf(page) !== checksum)
      throw new Error(`${column} fails its checksum`);
  }
}
