export interface Article {
  title: string;
  sections: [heading: string, text: string][];
  question: string;
  /** The first is the right one. They are shown in alphabetical order. */
  answers: [string, ...string[]];
}

export const ARTICLES: [Article, ...Article[]] = [
  {
    title: 'Why the tide is late every day',
    sections: [
      [
        'Two bulges',
        'The Moon pulls hardest on the side of the Earth that faces it, and least on the far side. The sea is stretched both ways, so most coasts get two high tides a day.',
      ],
      [
        'A moving target',
        'While the Earth turns once, the Moon moves on along its orbit. A harbour needs about fifty more minutes to catch up with it, and its tides slip by as much.',
      ],
      [
        'Springs and neaps',
        'At new and full moon the Sun pulls along the same line, and the range is greatest. A week later it pulls across, and the tides are at their mildest.',
      ],
    ],
    question: 'How much later is the tide each day?',
    answers: ['About fifty minutes', 'About five minutes', 'About two hours'],
  },
  {
    title: 'How to tell one lighthouse from another',
    sections: [
      [
        'A name in flashes',
        'At night every tower looks the same, so each light keeps a rhythm of its own. The chart gives it in a few letters, and a sailor counts seconds to check.',
      ],
      [
        'Rings of glass',
        'A solid lens of that size would be too heavy to turn. Cut into rings of prisms, it bends the light just as well with a fraction of the glass.',
      ],
      [
        'Stripes for the daytime',
        'By day the paint does the work. Bands, spirals and diamonds set a tower apart from its neighbours, and from the cliff behind it.',
      ],
    ],
    question: 'What tells lighthouses apart at night?',
    answers: ['Their rhythm', 'Their height', 'Their stripes'],
  },
  {
    title: 'The rope that gave us the knot',
    sections: [
      [
        'Over the stern',
        'To learn a ship’s speed, the crew threw a wooden board into the sea on a long line. The board stayed nearly where it fell, and the line ran out.',
      ],
      [
        'Counting by hand',
        'The line was knotted at even distances. One sailor counted the knots that slipped past, while another watched a small sandglass.',
      ],
      [
        'Still in use',
        'The board is gone, but the word stayed. One knot is one nautical mile an hour, and a nautical mile is 1,852 metres.',
      ],
    ],
    question: 'What timed the count?',
    answers: ['A sandglass', 'A candle', 'A song'],
  },
];
