import { extractText, getDocumentProxy } from 'unpdf';
import { taskHandler } from '../../common/thread-tasks.js';

type PdfText = string[] | 'encrypted' | 'broken' | 'too_long';

async function readPdf({ content, mostPages }: { content: Uint8Array; mostPages: number }): Promise<PdfText> {
  try {
    const pdf = await getDocumentProxy(new Uint8Array(content), { verbosity: 0, stopAtErrors: true });
    return pdf.numPages > mostPages ? 'too_long' : (await extractText(pdf)).text;
  } catch (error) {
    return (error as Error).name === 'PasswordException' ? 'encrypted' : 'broken';
  }
}

export const TASKS = { read: async (): Promise<typeof readPdf> => readPdf };

export default taskHandler(TASKS);
