import { buffer } from 'node:stream/consumers';
import PdfPrinter from 'pdfmake';
import type {
  Content,
  ContentText,
  CustomTableLayout,
  Style,
  TableCell,
  TDocumentDefinitions,
} from 'pdfmake/interfaces.js';
import type { Block, Layout, Tone } from '../layout/blocks.js';
import { layoutOf } from '../layout/index.js';
import type { IssuedReport } from '../report.js';
import { FONTS, runsOf } from './pdf-fonts.js';

// Lengths are in points. Every column has a fixed width, so that a long word is broken and never runs off the page.
const MARGIN = 48;
const WIDTH = 595 - 2 * MARGIN;
const PADDING = 5;
const LABEL_WIDTH = 98;
const GAP = 7;
/** A heading needs this much of its page for what follows it. */
const LOWEST_HEADING = 680;
const LONGEST_RUNNING_TEXT = 130;

const [INK, MUTED, RULE, BRAND] = ['#1c2430', '#566070', '#d3d8df', '#1f3a5f'];
const COLOURS: Record<Tone, { strong: string; pale: string }> = {
  significant: { strong: '#9c1c24', pale: '#fbeeee' },
  uncertain: { strong: '#805300', pale: '#fdf5e3' },
  neutral: { strong: BRAND, pale: '#edf2f8' },
};

const text = (value: string, style: Style = {}): ContentText => ({ text: runsOf(value), ...style });

function spacing(vertical: number, horizontal = PADDING): CustomTableLayout {
  return {
    ...{ hLineWidth: () => 0, vLineWidth: () => 0, hLineColor: () => RULE },
    ...{ paddingTop: () => vertical, paddingBottom: () => vertical },
    ...{ paddingLeft: () => horizontal, paddingRight: () => horizontal },
  };
}

function grid(widths: number[], body: TableCell[][], layout: CustomTableLayout, headerRows = 0): Content {
  return { table: { widths, body, headerRows }, layout, marginBottom: GAP };
}

/** A pale band with a strong left edge. */
function band(tone: Tone, widths: number[], cells: TableCell[], vertical: number): Content {
  const { strong, pale } = COLOURS[tone];
  return grid(
    widths.map((width) => width - 2 * GAP - 3 / widths.length),
    [cells],
    {
      ...spacing(vertical, GAP),
      vLineWidth: (at) => (at === 0 ? 3 : 0),
      vLineColor: () => strong,
      fillColor: () => pale,
    },
  );
}

function draw(block: Block): Content {
  switch (block.kind) {
    case 'paragraph':
      return text(block.text, { marginBottom: GAP, ...(block.small && { fontSize: 7.5, color: MUTED }) });
    case 'list':
      return {
        ul: block.items.map((item) => text(item, { marginBottom: 2 })),
        fontSize: 8.5,
        marginBottom: GAP,
      };
    case 'facts': {
      const rows = block.facts.map(([label, value]) => [text(label, { color: MUTED }), text(value)]);
      return grid([LABEL_WIDTH, WIDTH - LABEL_WIDTH], rows, spacing(1.2, 0));
    }
    case 'notice': {
      const title = text(block.title, { bold: true, fontSize: 11, color: COLOURS[block.tone].strong });
      const lines = block.lines.map((line) => text(line, { marginTop: 2 }));
      return band(block.tone, [WIDTH], [{ stack: [title, ...lines] }], GAP);
    }
    case 'table': {
      const total = block.columns.reduce((sum, { share }) => sum + share, 0);
      const widths = block.columns.map(({ share }) => (WIDTH * share) / total - PADDING);
      const header = block.columns.map(({ title }) => text(title, { bold: true, fontSize: 8, color: MUTED }));
      const rows = block.rows.map((row) => row.map((cell) => text(cell, { fontSize: 8.5 })));
      const lines = { ...spacing(3), paddingLeft: () => 0, hLineWidth: (at: number) => (at === 0 ? 0 : 0.5) };
      return grid(widths, [header, ...rows], lines, 1);
    }
    case 'finding': {
      const { title, classification, tone, blocks } = block;
      const cells = [
        { ...text(title, { bold: true, fontSize: 10 }), headlineLevel: 2 },
        text(classification, { bold: true, fontSize: 10, alignment: 'right', color: COLOURS[tone].strong }),
      ];
      return {
        stack: [band(tone, [WIDTH * 0.62, WIDTH * 0.38], cells, 4), ...blocks.map(draw)],
        marginBottom: GAP,
      };
    }
  }
}

function rule(color: string, lineWidth: number): Content {
  return {
    canvas: [{ type: 'line', x1: 0, y1: 0, x2: WIDTH, y2: 0, lineWidth, lineColor: color }],
    marginBottom: GAP,
  };
}

function sideBySide(left: Content, right: Content): Content {
  return {
    columns: [
      { width: WIDTH * 0.55, stack: [left] },
      { width: WIDTH * 0.45, stack: [right], alignment: 'right' },
    ],
  };
}

function contentOf({ title, laboratory, letterhead, reference, sections }: Layout): Content[] {
  const heading = (value: string): Content[] => [
    {
      ...text(value, { bold: true, fontSize: 12, color: BRAND, marginTop: GAP, marginBottom: 2 }),
      headlineLevel: 1,
    },
    rule(RULE, 0.75),
  ];
  const letterheadLines = letterhead.map((line) => text(line, { fontSize: 8, color: MUTED }));
  return [
    sideBySide(
      [text(laboratory, { bold: true, fontSize: 14, color: BRAND }), ...letterheadLines],
      [text(title, { bold: true, fontSize: 14 }), text(reference, { color: MUTED })],
    ),
    { stack: [rule(BRAND, 1.5)], marginTop: GAP },
    ...sections.flatMap((section) => [
      ...(section.title ? heading(section.title) : []),
      ...section.blocks.map(draw),
    ]),
  ];
}

/** A line of the header or the footer. */
function running(left: string, right: string, marginTop: number): Content {
  const [first, second] = [left, right].map((value) => {
    const shown = value.length > LONGEST_RUNNING_TEXT ? `${value.slice(0, LONGEST_RUNNING_TEXT)}…` : value;
    return text(shown.replace(/\s+/g, ' '), { fontSize: 7.5, color: MUTED });
  });
  return { stack: [sideBySide(first, second)], margin: [MARGIN, marginTop, MARGIN, 0] };
}

/** The report on A4 pages, with its fonts embedded. */
export function pdfOf(report: IssuedReport): Promise<Buffer> {
  const layout = layoutOf(report);
  const definition: TDocumentDefinitions = {
    pageSize: 'A4',
    pageMargins: [MARGIN, 58, MARGIN, 54],
    info: {
      title: layout.reference,
      author: layout.laboratory,
      creator: 'Varloom',
      creationDate: new Date(report.issued_at),
    },
    language: 'en-GB',
    defaultStyle: { font: 'text', fontSize: 9, lineHeight: 1.12, color: INK },
    header: () => running(layout.laboratory, layout.patient, 20),
    footer: (page, pages) => running(layout.reference, `page ${page} of ${pages}`, 18),
    pageBreakBefore: ({ headlineLevel, startPosition }) =>
      headlineLevel !== undefined && startPosition.top > LOWEST_HEADING,
    content: contentOf(layout),
  };
  const document = new PdfPrinter(FONTS).createPdfKitDocument(definition);
  document.end();
  return buffer(document);
}
