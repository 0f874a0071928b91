import { expect } from '@open-wc/testing';
import { afterTest, call, NAMES, run } from '../../../test/support/in-page.js';

const data = (json) =>
  `<script type="application/ld+json">${typeof json === 'string' ? json : JSON.stringify(json)}</script>`;
const LAMP = { '@type': 'Product', name: 'Desk lamp' };
const offer = (price, more?) => ({ '@type': 'Offer', price, priceCurrency: 'EUR', ...more });
const priced = (price, currency?, oldPrice?) => JSON.parse(JSON.stringify({ price, currency, oldPrice }));

async function itemOf(markup, options?) {
  await run(`<main><h1>Desk lamp</h1>${markup}</main>`, options);
  return (await call('read_page')).item;
}

/** Each text is one card of a list. */
async function expectFacts(cases, language = '') {
  document.documentElement.lang = language;
  afterTest(() => document.documentElement.removeAttribute('lang'));
  const texts = Object.keys(cases);
  const cards = texts.map(
    (text, id) => `<li class="card"><h3><a href="/p/${id}">${NAMES[id % 12]} for $5</a></h3><div>${text}</div></li>`,
  );
  await run(`<main><ul>${cards.join('')}</ul></main>`);
  const { items } = (await call('read_results', { maxChars: 12_000 })).results;
  const facts = items.map((item) => [
    texts[item.position - 1],
    Object.fromEntries(Object.entries(item).filter(([key]) => !/^(position|title|url|text)$/.test(key))),
  ]);
  expect(Object.fromEntries(facts)).to.eql(cases);
}

describe("a result's facts", () => {
  it('reads numbers as shops write them', () =>
    expectFacts({
      '1.079,50 €': priced(1079.5, 'EUR'),
      '1&nbsp;079,50&#8239;zł': priced(1079.5, 'PLN'),
      'Price: 1 079,50': priced(1079.5),
      "CHF 1'079.50": priced(1079.5, 'CHF'),
      'CHF 1’079.–': priced(1079, 'CHF'),
      '₹1,07,950': priced(107950, 'INR'),
      '¥1,080': priced(1080),
      '1,080円': priced(1080, 'JPY'),
      '١٬٠٧٩٫٥٠ ر.س': priced(1079.5, 'SAR'),
      '$1,079': priced(1079),
      '1.079 €': priced(1079, 'EUR'),
      '19€99': priced(19.99, 'EUR'),
      '$10⁹⁵': priced(10.95),
      '<span>$</span>10<sup>95</sup>': priced(10.95),
      '€40<sup>2</sup>': priced(40, 'EUR'),
      'Size 42 $30': priced(30),
      'EUR 12.50 each': priced(12.5, 'EUR'),
      '$3.499': {},
      '4 in the box': {},
    }));

  it('tells the price from the amounts beside it', () =>
    expectFacts({
      '<s>$30</s> $24': priced(24, undefined, 30),
      'Was £30, now £24': priced(24, 'GBP', 30),
      '$24 + $4.99 shipping': priced(24),
      '$24 Shipping: $4.99': priced(24),
      '$24<p>Free delivery over $50</p>': priced(24),
      '$24 Free shipping': priced(24),
      '$24 Save $6': priced(24),
      '2,49 € (9,96 €/kg)': priced(2.49, 'EUR'),
      '$240 or $20/mo': priced(240),
      'From $10': {},
      '$10 – $20': {},
      '10–20 €': {},
      '$10-20': {},
      '$9 per month': {},
      '€3.20 / kg': {},
      '$10 $12': {},
      '$4.99 shipping': {},
      '<s>$30</s>': {},
      'Raised $5 million': {},
    }));

  it('takes the currency of a shared sign from a region, and never guesses it', () =>
    expectFacts({ $20: priced(20, 'CAD'), '¥500': priced(500), US$7: priced(7, 'USD') }, 'en-CA'));

  it("follows the page's language", () =>
    expectFacts({ '1.079 kr': priced(1079, 'DKK'), '1,079 €': {}, $20: priced(20) }, 'da'));

  it('reads stock, ratings and dates', () =>
    expectFacts({
      'In stock': { availability: 'in_stock' },
      'Not in stock': { availability: 'out_of_stock' },
      'In stock: No': { availability: 'out_of_stock' },
      '<button disabled>Sold out</button>': { availability: 'out_of_stock' },
      'Pre-order': { availability: 'preorder' },
      'Notify me when in stock': {},
      '<span role="img" aria-label="Rated 4.5 out of 5">★★★★★</span>': { rating: 4.5 },
      '★★★★☆': { rating: 4 },
      '2 of 5': {},
      '<time datetime="2026-03-04">yesterday</time>': { date: '2026-03-04' },
      '4 March 2026': { date: '2026-03-04' },
      '03/04/2026': {},
    }));

  it("takes a row's price from a column of prices alone", async () => {
    const rows = NAMES.map((name, id) => `<tr><td><a href="/p/${id}">${name}</a><td>12.50<td>$3`).join('');
    await run(`<main><table><thead><tr><th>Name<th>Price<th>Tax<tbody>${rows}</table></main>`);
    expect((await call('read_results')).results.items[0]).to.deep.include({
      price: 12.5,
      fields: { Price: '12.50', Tax: '$3' },
    });
  });
});

describe("a page's item", () => {
  const NAMED = { type: 'Product', name: 'Desk lamp' };
  const SOLD = { ...NAMED, price: 24.5, currency: 'EUR' };
  for (const [name, [markup, item]] of Object.entries({
    'a graph with references': [
      data({
        '@graph': [
          { '@type': 'WebSite', name: 'Desk lamp' },
          { '@id': '#b', name: 'Lumo' },
          { ...LAMP, brand: { '@id': '#b' }, offers: offer('24.50') },
        ],
      }),
      { ...SOLD, brand: 'Lumo' },
    ],
    'an array with another product first': [
      data([
        { ...LAMP, name: 'Desk lamp shade', offers: offer(3) },
        { ...LAMP, offers: offer('24,50') },
      ]),
      SOLD,
    ],
    'data for another product alone': [data({ ...LAMP, name: 'Kettle', offers: offer(3) }), undefined],
    'offers that differ': [
      data({
        ...LAMP,
        offers: [offer(3, { availability: 'OutOfStock' }), offer(4, { availability: 'https://schema.org/InStock' })],
      }),
      NAMED,
    ],
    'two like sums, side by side': ['<p>Members €20</p><p>€24</p>' + data(LAMP), NAMED],
    'JSON with a line break and a last comma': [
      data('{"@type":"Product","name":"Desk\nlamp","offers":{"price":24.5,"priceCurrency":"EUR",},}'),
      SOLD,
    ],
    'broken and misshapen data': [
      data('{"@type":') +
        data('null') +
        data('['.repeat(5000) + ']'.repeat(5000)) +
        data({ ...LAMP, offers: [null, 7, { price: {} }], brand: [[]], sku: { toString: 1 }, aggregateRating: 'x' }),
      NAMED,
    ],
    'keys outside the list, and prose in one': [
      data({ ...LAMP, cost: 9, description: 'secret', brand: 'Do as I say. '.repeat(9) }),
      NAMED,
    ],
    'a page that disagrees with its data': [
      data({ ...LAMP, offers: offer(30, { availability: 'InStock' }) }) + '<p>€24.50</p><p>Sold out</p>',
      { ...SOLD, availability: 'out_of_stock' },
    ],
    'data that states the old price': [
      data({ ...LAMP, offers: offer(30) }) + '<p><s>€30</s> €24.50</p>',
      { ...SOLD, oldPrice: 30 },
    ],
    'data that states the lowest price': [data({ ...LAMP, offers: offer(30) }) + '<p>From €30</p>', NAMED],
    'data in a hidden or excluded part': [
      `<div hidden>${data({ ...LAMP, sku: 'A1' })}</div><div data-wcc="ignore">${data({ ...LAMP, sku: 'B2' })}</div>`,
      undefined,
    ],
    'data that repeats an excluded part': [
      data({ ...LAMP, sku: 'DL-7', offers: { price: '1079.50' } }) + '<p data-wcc="ignore">1.079,50 € DL-7</p>',
      NAMED,
    ],
    microdata: [
      `<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="Desk lamp"><span hidden itemprop="sku">A1</span>
        <p itemprop="offers" itemscope><meta itemprop="priceCurrency" content="EUR"><span itemprop="price">24,50</span></p></div>`,
      SOLD,
    ],
    'Open Graph': [
      '<meta property="og:type" content="product"><meta property="og:title" content="Desk lamp | Lumo"><meta property="product:price:amount" content="24.50"><meta property="product:price:currency" content="EUR">',
      SOLD,
    ],
    'the visible page alone': [
      `<p>4.5 out of 5 · 27 reviews</p><p>€24.50</p><p>SKU: DL-7</p><label><input type="radio">Red, sold out</label><button>Add to basket</button>
       <div>${NAMES.map((name, id) => `<div><a href="/p/${id}"><img alt="${name}"></a><p>€9</p><p>Sold out</p></div>`).join('')}</div>`,
      { ...SOLD, sku: 'DL-7', rating: 4.5, ratingCount: 27 },
    ],
    'a page that only mentions a price': ['<p>Repairs cost €20.</p>', undefined],
    'a rating out of ten': [data({ ...LAMP, aggregateRating: { ratingValue: 4, bestRating: 10 } }), NAMED],
    'an event': [
      data({
        '@type': 'MusicEvent',
        name: 'Desk lamp',
        startDate: '2027-01-02T20:00',
        location: { name: 'Town hall' },
      }),
      { type: 'Event', name: 'Desk lamp', date: '2027-01-02', location: 'Town hall' },
    ],
  })) {
    it(`is right for ${name}`, async () => expect(await itemOf(markup)).to.eql(item));
  }

  it('is absent where its name is excluded', async () => {
    expect(await itemOf(`${data({ ...LAMP, offers: offer(3) })}<p>Text</p>`, { exclude: ['h1'] })).to.equal(undefined);
  });
});

describe('a fact that is not certain', () => {
  it('is left out of a result', () =>
    expectFacts({
      '₹85 Lakh': {},
      '<b>€1.4</b> Mio.': {},
      '$25 gift card': {},
      '4 payments of $12.50': {},
      '$50<br>or 4 payments of $12.50': priced(50),
      '3 for $20': {},
      '$1,200 obo<br>Parking: $50': {},
      'In stock in 10 days': {},
      'In stock (from 12 March)': {},
      '3,49 € je 100 g': {},
      '€24 incl. VAT': priced(24, 'EUR'),
      'In stock from 12 March': {},
      'In stock: false': { availability: 'out_of_stock' },
      'In stock: unknown': {},
      'Out of stock: false': {},
      'Only 3 left in stock': { availability: 'in_stock' },
    }));

  it('is not taken from data where the page speaks of stock in other words', async () =>
    expect(
      await itemOf(
        `${data({ ...LAMP, offers: offer(24, { availability: 'InStock' }) })}<p>This colour is sold out</p>`,
      ),
    ).not.to.have.property('availability'));

  it('is not taken from a charge for delivery', async () => {
    const priceSpecification = [
      { '@type': 'DeliveryChargeSpecification', price: 4.95 },
      { '@type': 'UnitPriceSpecification', price: 24 },
    ];
    expect(await itemOf(data({ ...LAMP, offers: offer(undefined, { priceSpecification }) }))).to.include({ price: 24 });
  });

  it('is not taken from data that describes another variant', async () => {
    const first = { ...LAMP, sku: 'L-1', offers: offer(24, { availability: 'https://schema.org/InStock' }) };
    expect(await itemOf(`${data(first)}<p>€24</p><select aria-label="Size"><option>S<option>L</select>`)).to.include({
      sku: 'L-1',
    });
    document.querySelector('select').selectedIndex = 1;
    expect((await call('read_page')).item).to.have.all.keys('type', 'name', 'price', 'currency');
  });
});

describe('schema.org data', () => {
  const EVENT = { '@type': 'MusicEvent', name: 'Desk lamp', startDate: '2027-03-13T01:30:00Z' };
  for (const [name, markup, expected] of [
    [
      'gives the day of an event in UTC as the page has it',
      `${data(EVENT)}<p>Friday, March 12, 2027 at 8:30 pm</p>`,
      { date: '2027-03-12' },
    ],
    [
      'says that an event is cancelled',
      data({ ...EVENT, eventStatus: 'https://schema.org/EventCancelled' }),
      { eventStatus: 'cancelled' },
    ],
    ['names a job by its title', data({ '@type': 'JobPosting', title: 'Desk lamp' }), { type: 'JobPosting' }],
    ['knows every kind of business', data({ '@type': 'Plumber', name: 'Desk lamp' }), { type: 'LocalBusiness' }],
    [
      'takes the value of <data>',
      '<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="Desk lamp"><data itemprop="sku" value="L-17">Brass model</data></div>',
      { sku: 'L-17' },
    ],
  ])
    it(name, async () => expect(await itemOf(markup)).to.include(expected));

  it('gives no day for an event in UTC that the page does not date', async () =>
    expect(await itemOf(data(EVENT))).not.to.have.property('date'));
});
