import { printedName } from "../../figures/edits";
import { dataTable } from "../../figures/figure-data";
import type { Table } from "../../figures/table";
import { blobOf, zipOf } from "../../formats/write/zip";
import { TABLE_FORMATS, type TableExtension } from "../../render/table-files";
import { InputError } from "../../trace/errors";
import { openProject, zipProject } from "../project-zip";
import type { Compute } from "../runs";
import type { Document, Pin, Recipe } from "../saved";
import type { Session, Tasks } from "../session";
import type { FigureBuilder } from "./figure-builder";
import type { FileKind } from "./files";
import type { ReportFormat } from "./report";

const MAX_ROWS_LISTED = 500;

/** Makes the files that leave the page: figures, tables and projects. Fonts and PDF load on first use. */
export class Exports {
  readonly #tasks: Tasks;
  readonly #session: Session;
  #builder?: FigureBuilder;
  #queue: Promise<unknown> = Promise.resolve();

  readonly openProject = openProject;
  readonly zipProject = zipProject;

  constructor(tasks: Tasks, session: Session) {
    this.#tasks = tasks;
    this.#session = session;
  }

  /** The SVG with its font embedded, the caption and other texts, and each panel's unedited labels. */
  preview(task: number, pin: Pin) {
    return this.#enqueue(task, async (builder, compute) => {
      const [{ stemOf }, { figureTexts }, { drawingSvg, withFont }] = await Promise.all([
        import("./files"),
        import("./figure-texts"),
        import("../../render/print/svg"),
      ]);
      const layout = await builder.layOut(pin, compute);
      const texts = figureTexts(layout, stemOf(pin.name));
      return {
        picture: new Blob(
          [withFont(drawingSvg(layout.drawing, layout.typeface), layout.typeface)],
          {
            type: "image/svg+xml",
          },
        ),
        stem: stemOf(pin.name),
        texts,
        warnings: [...layout.warnings, ...texts.warnings],
        originals: layout.panels.map(({ original: { title, x, y, clock, layers }, figure }) => ({
          title,
          clock,
          x: { ...figure.x, label: x.label },
          y: { ...figure.y, label: y.label },
          series: new Map(layers.map((layer) => [layer.name, printedName(layer)])),
        })),
      };
    });
  }

  /** A pinned table as it is printed, with its texts and all that could be in it. */
  previewTable(task: number, pin: Pin) {
    return this.#enqueue(task, async (builder, compute) => {
      const [{ stemOf }, { tableTexts }] = await Promise.all([
        import("./files"),
        import("./figure-texts"),
      ]);
      const layout = await builder.layOutTable(pin, compute);
      const texts = tableTexts(layout, stemOf(pin.name));
      return { original: layout.original, table: layout.table, texts, warnings: texts.warnings };
    });
  }

  /** Returns a single file directly, and several as a zip. Several pins also get a document that sets them. */
  files(task: number, pins: Pin[], kinds: readonly FileKind[]) {
    return this.#enqueue(task, async (builder, compute) => {
      const [{ numberedStems, stemOf }, { filesOfPin, paperFiles }] = await Promise.all([
        import("./files"),
        import("./paper"),
      ]);
      const stems = pins.length === 1 ? [stemOf(pins[0].name)] : numberedStems(pins);
      const warnings = new Set<string>();
      const warn = (message: string) => warnings.add(message);
      const made = [];
      for (const [i, pin] of pins.entries()) {
        const each = await filesOfPin(builder, compute, pin, { stem: stems[i], kinds, warn }).catch(
          (error) => {
            if (pins.length === 1 || !(error instanceof InputError)) throw error;
            warn(`"${pin.name}" is left out. ${error.message}`);
          },
        );
        if (each) made.push(each);
      }
      if (made.length === 0) throw new InputError([...warnings].join(" "));
      const outputs = [
        ...made.flatMap(({ files }) => files),
        ...(pins.length > 1 ? paperFiles(made) : []),
      ];
      const zipName = `${pins.length === 1 ? stems[0] : "figures"}.zip`;
      const { name, content } =
        outputs.length === 1 ? outputs[0] : { name: zipName, content: await zipOf(outputs) };
      return { name, content: await blobOf(content), warnings: [...warnings] };
    });
  }

  /** `files` are the tab's, by hash. Unlike an export of figures, it leaves out no pin. */
  artefact(task: number, document: Document, files: Map<string, Blob>, withLogs: boolean) {
    return this.#enqueue(task, async (builder, compute) => {
      const [{ FILE_KINDS: kinds, numberedStems }, { filesOfPin }, { artefactZip, pinnedPart }] =
        await Promise.all([import("./files"), import("./paper"), import("./artefact")]);
      const project = pinnedPart(document);
      const warnings = new Set<string>();
      const warn = (message: string) => warnings.add(message);
      const made = [];
      for (const [i, stem] of numberedStems(project.figures).entries()) {
        const pin = project.figures[i];
        made.push(
          await filesOfPin(builder, compute, pin, { stem, kinds, warn }).catch((error) => {
            throw error.name === "InputError"
              ? new InputError(`"${pin.name}" cannot be made. ${error.message}`)
              : error;
          }),
        );
      }
      const creditOf = (source: string) => this.#session.workspace(source).info.credit;
      const content = await artefactZip({ project, made, files, withLogs, creditOf });
      return { name: "artefact.zip", content, warnings: [...warnings] };
    });
  }

  /** The first rows of the data of a figure's first panel. */
  data(task: number, pin: Pin) {
    return this.#enqueue(task, async (builder, compute) => {
      const { panels } = await builder.layOut(pin, compute);
      return dataTable(await builder.withItems(panels[0], pin, compute), MAX_ROWS_LISTED);
    });
  }

  report(task: number, recipe: Recipe, format: ReportFormat) {
    return this.#enqueue(task, async (builder) => {
      const { reportFile } = await import("./report");
      const warnings: string[] = [];
      const { name, content } = await reportFile(
        builder,
        (source) => this.#session.workspace(source),
        {
          recipe,
          format,
          warn: (message) => warnings.push(message),
        },
      );
      return { name, content: await blobOf(content), warnings };
    });
  }

  notices(task: number, recipe: Recipe, field: string) {
    return this.#enqueue(task, async () => {
      const { noticeFiles } = await import("./notices");
      return zipOf(noticeFiles((source) => this.#session.workspace(source), recipe, field));
    });
  }

  async table(table: Table, extension: TableExtension) {
    const warnings = new Set<string>();
    const content = await TABLE_FORMATS[extension].write(table, (message) => warnings.add(message));
    return { content: await blobOf(content), warnings: [...warnings] };
  }

  /** One at a time, so that two figures never compute the same run side by side. */
  #enqueue<T>(
    task: number,
    work: (builder: FigureBuilder, compute: Compute) => Promise<T>,
  ): Promise<T> {
    return this.#tasks.run(task, undefined, ({ compute }) => {
      const done = this.#queue.then(async () => {
        this.#builder ??= new (await import("./figure-builder")).FigureBuilder((source) =>
          this.#session.workspace(source),
        );
        return work(this.#builder, compute);
      });
      this.#queue = done.catch(() => {});
      return done;
    });
  }
}
