import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Route, Routes, useParams } from 'react-router';
import { defineTool, start } from 'wcc-capabilities';
import { z } from 'zod';

const BOOKS = ['Bleak House', 'Emma', 'Howards End', 'Middlemarch', 'The House of Mirth'];

const wcc = start();

function Shelf() {
  const [query, setQuery] = useState('');
  const found = BOOKS.filter((title) => title.toLowerCase().includes(query.toLowerCase()));
  return (
    <main>
      <input type="search" aria-label="Search books" value={query} onChange={(event) => setQuery(event.target.value)} />
      <ul className="results">
        {found.map((title) => (
          <li key={title}>
            <Link to={`/books/${BOOKS.indexOf(title)}`}>{title}</Link>
          </li>
        ))}
      </ul>
    </main>
  );
}

function Book() {
  const title = BOOKS[useParams().id];
  const [stars, setStars] = useState(0);

  // The tool lasts as long as this route does.
  useEffect(() => {
    const route = new AbortController();
    const rate = defineTool({
      name: 'rate_book',
      description: 'Rate the book on this page',
      input: z.object({ stars: z.int().min(1).max(5) }),
      sideEffect: 'reversible_account',
      execute: (input) => setStars(input.stars),
    });
    wcc.register(rate, { signal: route.signal });
    return () => route.abort();
  }, []);

  return (
    <main>
      <h1>{title}</h1>
      <p>Your rating: {stars} of 5</p>
      <Link to="/">All books</Link>
    </main>
  );
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <BrowserRouter>
      <Routes>
        <Route path="/" element={<Shelf />} />
        <Route path="/books/:id" element={<Book />} />
      </Routes>
    </BrowserRouter>
  </StrictMode>,
);
