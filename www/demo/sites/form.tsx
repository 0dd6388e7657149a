import { useState } from 'preact/hooks';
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
  return (
    <Site key={booked} name="Puffin Ferries" look="ferry">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setBooked(booked + 1);
          onBooked?.();
        }}
      >
        <div class="whole">
          <h3>{booked === 0 ? 'Book a crossing' : 'Booked. Now plan another crossing'}</h3>
          <p class="hint">Make it all up. Nothing is booked, and no answer is kept.</p>
        </div>
        {Object.entries(QUESTIONS).map(([question, options]) => (
          <fieldset key={question}>
            <legend>{question}</legend>
            {options.map((option) => (
              <label key={option} class="option">
                <input type="radio" name={question} required /> {option}
              </label>
            ))}
          </fieldset>
        ))}
        <label class="typed">
          Any word, as a booking reference
          <input required autocomplete="off" maxLength={20} />
        </label>
        <div class="whole">
          <button type="submit" class="onward">
            Book
          </button>
        </div>
      </form>
    </Site>
  );
}
