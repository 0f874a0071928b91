// Markup, and the text that it must be read as, live and ahead. This file also runs in the browser.
const YAML = 'server:\n  # The port\n  port: 8080\n\n  hosts:\n    - a.example';
const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;
const tokens = (line) => line.replace(/\s+|\S+/g, '<span>$&</span>');
const eachLine = (draw, between = '') => YAML.split('\n').map(draw).join(between);

export const READINGS = {
  'raised cents': ['<p><span>$</span>10<sup>95</sup> or 1.079<sup>50</sup> €</p>', '$10.95 or 1.079,50 €'],
  'cents in a row of blocks': [
    '<div style="display:flex"><div>$</div><div>10</div><div class="cents">95</div></div>',
    '$ 10.95',
  ],
  'a power and a footnote': [
    '<p>10<sup>3</sup>, €40<sup>2</sup>, €40<sup><a href="#n">12</a></sup>, 1<sup>st</sup></p>',
    '10^3, €40^2, €40^12, 1st',
  ],
  'old prices': [
    '<style>.gone{text-decoration:line-through}</style><p><span class="gone">$30</span>$24, <del>$9</del> $7</p>',
    '~~$30~~ $24, ~~$9~~ $7',
  ],
  'plain code': [`<pre><code class="language-yaml">${YAML}\n</code></pre>`, fenced(YAML, 'yaml')],
  'code with an element for each token': [
    `<pre><code>${eachLine((line) => `<span>${tokens(line)}</span>`, '\n')}</code></pre>`,
    fenced(YAML),
  ],
  'code with a block for each line, numbers and a button': [
    `<style>.frame *{all:revert}.frame .row{display:grid}.frame .n{user-select:none}</style><div class="frame"><pre><button>Copy</button><code>${eachLine((line, index) => `<div class="row"><div class="n">${index}</div><div>${tokens(line) || '\n'}</div></div>`)}</code></pre></div>`,
    fenced(YAML),
  ],
  'code in a grid': [
    `<pre><code style="display:grid">${eachLine((line) => `<span>${tokens(line)}</span>`, '\n')}</code></pre>`,
    fenced(YAML),
  ],
  'code that holds a fence and hidden text': ['<pre>```<span hidden>secret</span><br>a</pre>', '````\n```\na\n````'],
  'a table with spans': [
    `<table><tr><th>Plan<th>Seats<th>Price<tr><td rowspan=2>Team<td>5<td>a|b<tr><td colspan=2>Ask<tr><td><td>9<td>1</table>`,
    '| Plan | Seats | Price |\n|-|-|-|\n| Team | 5 | a\\|b |\n| Team | Ask | Ask |\n|  | 9 | 1 |',
  ],
  'lists and headings': [
    '<h2>Steps</h2><ol start=7><li><p>Wash</p><ul><li>Hot</ul><li hidden>Skip<li value=12>Dry</ol><p># 1 is no heading</p>',
    '## Steps\n7. Wash\n  - Hot\n12. Dry\n\\# 1 is no heading',
  ],
  'icons and stars': [
    '<p>Backup <svg role="img" aria-label="Included"></svg></p><p><span aria-label="4 out of 5 stars">★★★★☆</span><svg aria-hidden="true"><title>x</title></svg></p>',
    'Backup Included\n4 out of 5 stars',
  ],
  'disabled buttons': [
    '<p><button disabled>Add to basket</button> <input type="submit" value="Buy" disabled></p>',
    'Add to basket (disabled) Buy (disabled)',
  ],
  'exact dates': [
    '<p><span title="Mar 4, 2023, 10:15">3 years ago</span></p><p><time datetime="2023-03-04">4 March 2023</time></p>',
    '3 years ago (2023-03-04)\n4 March 2023',
  ],
  'closed details, but not what is hidden in them': [
    '<details><summary>Returns</summary>Within<p>30 days</p><p hidden>secret</p></details>',
    'Returns\nWithin\n30 days',
  ],
  'an accordion, but not one whose control is hidden': [
    `<h3><button aria-expanded="false" aria-controls="a">Ship?</button></h3><div id="a" hidden>Yes</div>
     <button hidden aria-expanded="false" aria-controls="b">More</button><div id="b" hidden>secret</div>`,
    '### Ship?\nYes',
  ],
  tabs: [
    `<div role="tablist"><button role="tab" aria-selected="true" aria-controls="a">About</button> <button role="tab" id="s">Specs</button>
     <button role="tab" aria-controls="c">Reviews</button></div><div role="tabpanel" id="a">A lamp</div><div role="tabpanel" aria-labelledby="s" hidden>2 kg</div>`,
    '[About] (current) [Specs] [Reviews] (folded)\n[Tab: About]\nA lamp\n[Tab: Specs]\n2 kg',
  ],
  'a menu or a dialog that a button opens': [
    '<button aria-expanded="false" aria-controls="d">Help</button><div id="d" role="dialog" hidden>secret</div>',
    '[Help]',
  ],
  frames: [
    '<p>Find us</p><iframe title="Map"></iframe><iframe hidden title="secret"></iframe><iframe width=1 height=1></iframe>',
    'Find us\n[Frame, not read: Map]',
  ],
  'a caption that repeats': ['<figure><img alt="A red fox"><figcaption>A red fox</figcaption></figure>', 'A red fox'],
  'a share bar, related links and a consent notice': [
    `<p>Text</p><div class="share-bar"><a href="/t">Tweet</a></div><section><h2>Related posts</h2><a href="/a">Another post about lamps</a></section>
     <div class="cookie-banner"><p>We use cookies.</p><button>Accept</button></div>`,
    'Text',
  ],
};
