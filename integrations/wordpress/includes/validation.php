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
	(?<name> -{0,2} (?:[a-z_\x80-\xff]|\\\\.) (?:[\w\x80-\xff-]|\\\\.)*+ )
	(?<text> "[^"]*+" | \'[^\']*+\' )
	(?<inner> (?:[^()"\']++ | (?&text) | \( (?&inner) \))*+ )
	(?<pseudo> (?:is|not|has|where|lang|dir|root|empty|checked|disabled|enabled|required|optional|defined|open|any-link|
		(?:first|last|only|nth|nth-last)-(?:child|of-type)) (?![\w-]) )
	(?<part> [.\#](?&name) | :(?&pseudo) (?:\( (?&inner) \))? | \[ \s* (?&name) \s* (?:[~|^$*]?= \s* (?:(?&name)|(?&text)) (?:\s*[is])? \s*)? \] )
	(?<compound> (?:(?&name)|\*) (?&part)*+ | (?&part)++ )
) (?&compound) (?: (?:\s*[,>+~]\s*|\s+) (?&compound) )*+ $/ix';

/** A version byte, a signature and a length come before a token's JSON. */
const TOKEN_PAYLOAD_START = 69;

/**
 * A setting's entries, which may be on lines of their own.
 *
 * @return string[]
 */
function lines_of( string $text ): array {
	return array_values( array_filter( array_map( fn( string $line ): string => trim( $line, " \t\r," ), explode( "\n", $text ) ), 'strlen' ) );
}

function exclude_problem( string $text ): ?string {
	foreach ( lines_of( $text ) as $line ) {
		if ( ! preg_match( SELECTORS, $line ) ) {
			/* translators: %s: what was entered. */
			return sprintf( __( '%s is not a CSS selector, such as .comments or #chat.', 'wcc-capabilities' ), $line );
		}
	}
	return null;
}

function exclude_paths_problem( string $text ): ?string {
	foreach ( preg_split( '/[\s,]+/', $text, -1, PREG_SPLIT_NO_EMPTY ) as $path ) {
		if ( ! preg_match( '/^[\/*][^#<>"]*$/', $path ) ) {
			/* translators: %s: what was entered. */
			return sprintf( __( '%s is not a path, such as /account/* or /?page_id=7. Leave out the domain.', 'wcc-capabilities' ), $path );
		}
	}
	return null;
}

function origin_trial_problem( string $token ): ?string {
	$payload = json_decode( (string) substr( (string) base64_decode( $token, true ), TOKEN_PAYLOAD_START ) );
	return '' === $token || isset( $payload->feature, $payload->expiry ) ? null : __( 'This is not a token. Copy it again, whole.', 'wcc-capabilities' );
}

function block_problem( string $text ): ?string {
	try {
		$excluded = array_column( array_column( parse_block( $text ), 'attributes' ), 'exclude' );
		return exclude_problem( implode( "\n", $excluded ) );
	} catch ( \UnexpectedValueException $problem ) {
		return $problem->getMessage();
	}
}

function manifest_problem( string $text ): ?string {
	if ( '' === $text ) {
		return null;
	}
	$manifest = json_decode( $text );
	if ( JSON_ERROR_NONE !== json_last_error() ) {
		/* translators: %s: the JSON parser's message. */
		return sprintf( __( 'This is not JSON: %s.', 'wcc-capabilities' ), json_last_error_msg() );
	}
	$is_named = fn( $tool ): bool => is_string( $tool->name ?? null );
	$tools	= $manifest->tools ?? null;
	return is_array( $tools ) && count( array_filter( $tools, $is_named ) ) === count( $tools )
		? null
		: __( 'A manifest has a list of tools, each with a name. Paste the whole file that wcc manifest wrote.', 'wcc-capabilities' );
}
