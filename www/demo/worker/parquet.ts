import {
  asyncBufferFromBlob,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { durationTicks, type Reader, Table } from '#lab';
import type { NamedFile, TablePreview } from './protocol';

// Numbers, where the defaults would make a Date of every cell and drop fractions of a millisecond.
const parsers = {
  timestampFromMilliseconds: (time: bigint) => Number(time),
  timestampFromMicroseconds: (time: bigint) => Number(time) / 1e3,
  timestampFromNanoseconds: (time: bigint) => Number(time) / 1e6,
  dateFromDays: (days: number) => days * 86_400_000,
};

const TICKS_IN_A_MS = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** How many rows are looked at for a preview. */
const PREVIEW_ROWS = 20_000;

/** Decodes the columns that the Rust reader asks for, and hands them to it. */
export async function addParquet(reader: Reader, file: NamedFile): Promise<void> {
  reader.addTable(await tableOf(reader, file, false));
}

export async function previewParquet(reader: Reader, file: NamedFile): Promise<TablePreview> {
  return reader.previewTable(await tableOf(reader, file, true));
}

async function tableOf(reader: Reader, { path, blob }: NamedFile, isPreview: boolean) {
  // The decoder's own messages speak of its internals, so the step that failed gives the cause.
  const decode = async <T>(fault: string, step: () => T | Promise<T>): Promise<T> => {
    try {
      return await step();
    } catch (cause) {
      throw new Error(`${path}: is not a valid Parquet file: ${fault}`, { cause });
    }
  };
  const file = asyncBufferFromBlob(blob);
  const metadata = await decode(
    'the index at its end is missing or damaged, as when a copy is cut short',
    () => parquetMetadataAsync(file),
  );
  const fields = await decode('its list of columns is damaged', () =>
    parquetSchema(metadata).children.map(({ element }) => element),
  );
  for (const field of fields.filter(isUnmarkedUuid)) field.logical_type = { type: 'UUID' };
  const arrowSchema = metadata.key_value_metadata?.find(({ key }) => key === 'ARROW:schema')?.value;
  const table = new Table(
    path,
    fields.map(({ name }) => name),
  );
  const bytes = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  const needed = reader.neededColumns(table, Number(metadata.num_rows), bytes);
  const canRead = (name: string) => fields.some((it) => it.name === name && isReadable(it));
  const others = isPreview ? fields.map(({ name }) => name) : reader.spareColumns(table);
  const columns = [...new Set([...needed, ...others.filter(canRead)])];
  const scan = await decode('its index of rows is damaged', () =>
    parquetScan({ file, metadata, columns, compressors, parsers }),
  );

  for (const field of fields.filter(({ name }) => columns.includes(name))) {
    const cells: unknown[] = [];
    for (const range of scan.ranges) {
      const chunk = await decode(`the values of column \`${field.name}\` are damaged`, () =>
        scan.readColumn({ column: field.name, ...range }),
      );
      for (const cell of chunk) cells.push(cell);
      if (isPreview && cells.length >= PREVIEW_ROWS) break;
    }
    if (isPreview) cells.splice(PREVIEW_ROWS);
    const ticks = durationTicks(arrowSchema ?? '', field.name) ?? ticksOf(field);
    if (ticks === undefined && cells.some(needsText)) {
      table.addText(field.name, ...dictionaryOf(cells));
    } else {
      const numbers = numbersOf(cells, `${path}: column \`${field.name}\``);
      const values = ticks === undefined ? numbers : numbers.map((time) => time / ticks);
      table.addNumbers(field.name, values, ticks !== undefined);
    }
  }
  return table;
}

/** The ticks in a millisecond of a decoded date or time of day. See src/dataset/parquet/types.rs. */
function ticksOf({ type, converted_type, logical_type }: SchemaElement) {
  if (logical_type?.type === 'TIME') return TICKS_IN_A_MS[logical_type.unit];
  if (converted_type === 'TIME_MICROS') return TICKS_IN_A_MS.MICROS;
  const isTime = type === 'INT96' || logical_type?.type === 'TIMESTAMP';
  return isTime || /^(TIME|DATE)/.test(converted_type ?? '') ? TICKS_IN_A_MS.MILLIS : undefined;
}

/** Older writers store a UUID without saying so. */
function isUnmarkedUuid({ type, type_length, converted_type, logical_type }: SchemaElement) {
  return type === 'FIXED_LEN_BYTE_ARRAY' && type_length === 16 && !converted_type && !logical_type;
}

/** Whether it decodes to numbers, text or lists, and not to objects or bytes. */
function isReadable({ type, converted_type, logical_type }: SchemaElement) {
  if (type === undefined) return converted_type === 'LIST' || logical_type?.type === 'LIST';
  if (!type.endsWith('BYTE_ARRAY')) return true;
  return converted_type === 'UTF8' || ['STRING', 'UUID'].includes(logical_type?.type ?? '');
}

/** As a number, a long integer would be rounded, and two people's ids could become one. */
function needsText(cell: unknown): boolean {
  if (typeof cell === 'bigint') return !Number.isSafeInteger(Number(cell));
  return typeof cell === 'string' || Array.isArray(cell);
}

/** The reader takes a list as JSON. */
function textOf(cell: unknown): string {
  if (!Array.isArray(cell)) return String(cell);
  return JSON.stringify(cell, (_, value) => (typeof value === 'bigint' ? String(value) : value));
}

function numbersOf(cells: unknown[], column: string): Float64Array {
  return Float64Array.from(cells, (cell) => {
    if (cell == null) return Number.NaN;
    if (['number', 'bigint', 'boolean'].includes(typeof cell)) return Number(cell);
    throw new Error(`${column} must hold plain numbers, dates or text`);
  });
}

const NULL_CODE = 2 ** 32 - 1;

function dictionaryOf(cells: unknown[]): [values: string[], codes: Uint32Array] {
  const known = new Map<string, number>();
  const codes = Uint32Array.from(cells, (cell) => {
    if (cell == null) return NULL_CODE;
    const text = textOf(cell);
    const code = known.get(text) ?? known.size;
    known.set(text, code);
    return code;
  });
  return [[...known.keys()], codes];
}
