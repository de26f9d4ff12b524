const writers = {
  '<f4': [4, (view: DataView, at: number, value: number) => view.setFloat32(at, value, true)],
  '>f8': [8, (view: DataView, at: number, value: number) => view.setFloat64(at, value)],
  '<i2': [2, (view: DataView, at: number, value: number) => view.setInt16(at, value, true)],
} as const;

export function encodeNpy(rows: number[][], type: keyof typeof writers = '<f4', byColumn = false): Uint8Array {
  const shape = `(${rows.length}, ${rows[0]!.length})`;
  const header = `{'descr': '${type}', 'fortran_order': ${byColumn ? 'True' : 'False'}, 'shape': ${shape}, }\n`;
  const values = byColumn ? rows[0]!.flatMap((_, column) => rows.map((row) => row[column]!)) : rows.flat();
  const [size, write] = writers[type];
  const numbers = new DataView(new ArrayBuffer(values.length * size));
  values.forEach((value, index) => write(numbers, index * size, value));
  const start = `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`;
  return Buffer.concat([Buffer.from(start, 'latin1'), new Uint8Array(numbers.buffer)]);
}

export function decodeNpy(file: Buffer): Float32Array[] {
  const start = 10 + file.readUInt16LE(8);
  const header = /^{'descr': '<f4', 'fortran_order': False, 'shape': \((\d+), (\d+)\), } *\n$/.exec(
    file.toString('latin1', 10, start),
  );
  const [rows, columns] = [Number(header?.[1]), Number(header?.[2])];
  if (file.length !== start + rows * columns * 4) throw new Error('The header does not describe the file.');
  const values = new Float32Array(new Uint8Array(file.subarray(start)).buffer);
  return Array.from({ length: rows }, (_, row) => values.subarray(row * columns, (row + 1) * columns));
}
