import { Matcher, type Measurement, type Report, type Source } from 'cursorprint/server';
import type { Database } from './database.ts';
import { Problem } from './http.ts';

/** The model in use: the one that the shop was started with, or its last calibration of that. */
export class Model {
  private constructor(
    private readonly database: Database,
    private readonly base: string,
    public matcher: Matcher,
    public isCalibrated: boolean,
  ) {}

  static async load(database: Database, model?: Source): Promise<Model> {
    const given = await Matcher.load({ model });
    const base = given.measure([]).model;
    const sql = 'SELECT calibrated FROM models WHERE base = ?';
    const [own] = database.query<{ calibrated: Uint8Array }>(sql, base);
    const matcher = own ? await Matcher.load({ model: own.calibrated }) : given;
    return new Model(database, base, matcher, own !== undefined);
  }

  measure(): Measurement {
    return this.matcher.measure(this.#templates());
  }

  async calibrate(): Promise<Report> {
    let calibration: ReturnType<Matcher['calibrate']>;
    try {
      calibration = this.matcher.calibrate(this.#templates());
    } catch (error) {
      throw new Problem(409, `Nothing has changed: ${(error as Error).message}.`);
    }
    const { model, report } = calibration;
    this.matcher = await Matcher.load({ model });
    this.isCalibrated = true;
    this.database.query('INSERT OR REPLACE INTO models VALUES (?, ?)', this.base, model);
    return report;
  }

  #templates(): Uint8Array[] {
    const sql = 'SELECT template FROM accounts WHERE template NOT NULL ORDER BY id';
    return this.database.query<{ template: Uint8Array }>(sql).map(({ template }) => template);
  }
}
