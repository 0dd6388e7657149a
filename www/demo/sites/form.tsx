import { useState } from 'preact/hooks';
import { Form } from '../parts/controls';
import { Site } from './site';

const PORTS = ['Gull Point', 'Saltmarsh', 'North Quay', 'Seal Island'];

// Radio buttons throughout: over the list of an open <select>, a page sees no pointer.
const QUESTIONS: Record<string, string[]> = {
  From: PORTS,
  To: PORTS,
  Day: ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'],
  Sailing: ['07:15', '09:40', '13:05', '17:30'],
  Passengers: ['1', '2', '3', '4', '5'],
  Bringing: ['Nothing', 'A bicycle', 'A dog', 'A car'],
  Seat: ['Sun deck', 'Lounge', 'By a window'],
};

/** A booking form, which comes back empty each time. Nothing reads what is entered. */
export function FormSite({ onBooked }: { onBooked?: () => void }) {
  const [booked, setBooked] = useState(0);
  const book = () => {
    setBooked(booked + 1);
    onBooked?.();
  };
  return (
    <Site key={booked} name="Puffin Ferries" look="ferry">
      <Form class="columns" onSend={book}>
        <div class="whole">
          <h3>{booked === 0 ? 'Book a crossing' : 'Booked. Now plan another crossing'}</h3>
          <p class="hint">Make it all up. Nothing is booked, and no answer is kept.</p>
        </div>
        {Object.entries(QUESTIONS).map(([question, options]) => (
          <fieldset key={question} class="row">
            <legend>{question}</legend>
            {options.map((option) => (
              <label key={option} class="option check">
                <input type="radio" name={question} required /> {option}
              </label>
            ))}
          </fieldset>
        ))}
        <label class="typed stack tight">
          Any word, as a booking reference
          <input required autocomplete="off" maxLength={20} />
        </label>
        <div class="whole">
          <button type="submit" class="onward">
            Book
          </button>
        </div>
      </Form>
    </Site>
  );
}
