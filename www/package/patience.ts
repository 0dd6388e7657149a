/** How long storage may take to begin answering, and to finish a job that it has begun. */
const FIRST_ANSWER_SECONDS = 3;
export const WHOLE_JOB_SECONDS = 30;

/** What storage answers, or a rejection if it stays silent. IndexedDB can do that for ever. */
export function inTime<T>(answer: Promise<T>, seconds = FIRST_ANSWER_SECONDS): Promise<T> {
  return new Promise((resolve, reject) => {
    // Ticks are counted, so that a page that was busy or frozen does not blame the database.
    let ticks = 0;
    const tick = () => ++ticks < seconds || giveUp();
    const timer = setInterval(tick, 1000);
    const giveUp = () => {
      clearInterval(timer);
      reject(new Error('the database does not answer'));
    };
    answer.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
