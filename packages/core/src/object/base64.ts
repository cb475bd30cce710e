/** Whether Go decodes it as base64: the standard alphabet, padded, with line breaks anywhere. */
export function isBase64(text: string): boolean {
  const compact = text.replace(/[\r\n]/g, '');
  return compact.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(compact.replace(/==?$/, ''));
}
