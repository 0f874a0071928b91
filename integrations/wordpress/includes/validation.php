<?php
/**
 * What is wrong with each setting, if anything is. Each function gives a message or null.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

/** The shape of a CSS selector list. One that a browser cannot read would turn every tool off. */
const SELECTORS = '/^(?(DEFINE)
	(?<escape> \\\\ (?: [\da-f]{1,6} \s? | . ) )
	(?<name> -{0,2} (?:[a-z_\x80-\xff]|(?&escape)) (?:[\w\x80-\xff-]|(?&escape))*+ )
	(?<text> "(?:[^"\\\\]|\\\\.)*+" | \'(?:[^\'\\\\]|\\\\.)*+\' )
	(?<count> odd | even | [+-]?\d*n (?:\s*[+-]\s*\d+)? | [+-]?\d+ )
	(?<state> root|empty|checked|disabled|enabled|required|optional|defined|open|any-link|link|hover|target|focus(?:-within|-visible)?|(?:first|last|only)-(?:child|of-type) )
	(?<pseudo> (?&state) (?![\w(-]) | (?:is|not|where) \( \s* (?&list) \s* \) | has \( \s* (?&relative) (?:\s*,\s*(?&relative))* \s* \)
		| (?:lang|dir) \( \s* (?&name) \s* \) | nth-(?:last-)? (?: child \( \s* (?&count) (?:\s+of\s+(?&list))? | of-type \( \s* (?&count) ) \s* \) )
	(?<part> [.\#](?&name) | :(?&pseudo) | \[ \s* (?&name) \s* (?:[~|^$*]?= \s* (?:(?&name)|(?&text)) (?:\s*i)? \s*)? \] )
	(?<compound> (?:(?&name)|\*) (?&part)*+ | (?&part)++ )
	(?<chain> (?&compound) (?: (?:\s*[>+~]\s*|\s+) (?&compound) )*+ )
	(?<relative> (?:[>+~]\s*)? (?&chain) )
	(?<list> (?&chain) (?: \s*,\s* (?&chain) )*+ )
) (?&list) $/ix';

/**
 * A setting's entries, which may be on lines of their own.
 *
 * @return string[]
 */
function lines_of( string $text ): array {
	return array_values( array_filter( array_map( fn( string $line ): string => trim( $line, " \t\r," ), explode( "\n", $text ) ), 'strlen' ) );
}

/**
 * The entries of a list, which has white space or commas between them.
 *
 * @return string[]
 */
function words_of( string $text ): array {
	return preg_split( '/[ \t\r\n,]+/', $text, -1, PREG_SPLIT_NO_EMPTY );
}

function selector_problem( string $selector ): ?string {
	// Browsers take no :has() inside another.
	preg_match_all( '/:has(\((?:[^()]++|(?1))*+\))/i', $selector, $found );
	/* translators: %s: what was entered. */
	return preg_match( SELECTORS, $selector ) && ! preg_grep( '/:has\(/i', $found[1] ) ? null : sprintf( __( '%s is not a CSS selector that can be used here, such as .sidebar or #chat.', 'wcc-capabilities' ), $selector );
}

function exclude_problem( string $text ): ?string {
	return array_values( array_filter( array_map( __NAMESPACE__ . '\selector_problem', lines_of( $text ) ) ) )[0] ?? null;
}

function paths_problem( string $text ): ?string {
	$others = preg_grep( '/^[\/*][^#<>"]*$/', words_of( $text ), PREG_GREP_INVERT );
	/* translators: %s: what was entered. */
	return $others ? sprintf( __( '%s is not a path, such as /account/* or /?page_id=7. Leave out the domain.', 'wcc-capabilities' ), reset( $others ) ) : null;
}

/**
 * What is wrong with a file that one of our commands should have written.
 *
 * @param array<string, mixed> $schema Its JSON Schema.
 */
function file_problem( string $text, array $schema, string $command ): ?string {
	if ( '' === $text ) {
		return null;
	}
	$data = json_decode( $text, true );
	if ( JSON_ERROR_NONE !== json_last_error() ) {
		/* translators: %s: the JSON parser's message. */
		return sprintf( __( 'This is not JSON: %s.', 'wcc-capabilities' ), json_last_error_msg() );
	}
	if ( str_contains( $text, "\u{fffd}" ) ) {
		return __( 'Some of its letters could not be read. Save the file as UTF-8, and choose it again.', 'wcc-capabilities' );
	}
	if ( is_int( $data['formatVersion'] ?? null ) && $data['formatVersion'] > 1 ) {
		return __( 'A later release wrote this file. Update the plugin.', 'wcc-capabilities' );
	}
	$verdict = rest_validate_value_from_schema( $data, $schema, 'file' );
	/* translators: 1: a command, 2: the first fault. */
	return is_wp_error( $verdict ) ? sprintf( __( 'This is not a file that %1$s wrote: %2$s', 'wcc-capabilities' ), $command, $verdict->get_error_message() ) : null;
}
