import { messageOf } from '../../package/message';
import type { Refusal } from './protocol';

/** The Lab's field for each flag that a reader's message may recommend. */
const FIELDS = {
  '--time-column': 'Time column',
  '--x-column': 'X column',
  '--y-column': 'Y column',
  '--user-column': 'Person column',
  '--session-column': 'Session column',
  '--button-column': 'Button column',
  '--pressed-column': 'Button is down column',
  '--header': 'Column names',
  '--label-column': 'Label columns',
  '--event-column': 'Kind of event column',
  '--event-word WORD=MEANING': 'Your own words',
  '--event-word': 'Your own words',
  '--time-unit': 'Unit of time',
  '--decimal': 'Decimal mark',
  '--units': 'Unit of position',
  '--screen WxH': 'Screen size',
  '--layout': 'Folder layout',
  '--sessions': 'Only these sessions',
};

export function refusalOf(error: unknown): Refusal {
  const refusal = Object.entries(FIELDS).reduce(
    (message, [flag, field]) => message.replaceAll(flag, `“${field}”`),
    messageOf(error),
  );
  return { refusal, columns: (error as Partial<Refusal>).columns ?? null };
}
