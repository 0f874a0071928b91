<?php
/**
 * What the script would refuse in a block, found before it is saved.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

/**
 * Why a value is not one of some.
 *
 * @param string[] $choices Those that it may be.
 */
function choice_problem( string $name, string $value, array $choices ): ?string {
	/* translators: 1: an attribute's name, 2: what was entered, 3: a list of words. */
	return in_array( $value, $choices, true ) ? null : sprintf( __( '%1$s cannot be "%2$s". It takes %3$s.', 'wcc-capabilities' ), $name, $value, implode( ', ', $choices ) );
}

function name_problem( string $name, string $value, string $pattern ): ?string {
	/* translators: 1: an attribute's name, 2: what was entered. */
	return preg_match( "~$pattern~i", $value ) ? null : sprintf( __( '%1$s cannot be "%2$s". Give a short name of letters, digits and "_", such as max_price.', 'wcc-capabilities' ), $name, $value );
}

/**
 * The attributes that an element cannot do without.
 *
 * @param array<string, string> $attributes Those that it has.
 * @return string[]
 */
function required_attributes( string $tag, array $attributes ): array {
	if ( 'wcc-hint' === $tag ) {
		return array( 'as', 'reads' === strtolower( $attributes['as'] ?? '' ) ? 'request' : 'for' );
	}
	$writes = in_array( strtolower( $attributes['mode'] ?? '' ), array( 'prepare', 'confirm' ), true );
	return 'wcc-tool' === $tag ? array_merge( array( 'mode', 'for' ), $writes ? array( 'name' ) : array() ) : array();
}

/**
 * What is wrong with one attribute.
 *
 * @param array<string, mixed> $rules The script's own lists and patterns.
 */
function attribute_problem( string $tag, string $name, string $value, array $rules ): ?string {
	switch ( $name ) {
		case 'exclude':
		case 'for':
			return selector_problem( $value );
		case 'exclude-paths':
		case 'paths':
			return paths_problem( $value );
		case 'tools':
			$unknown = preg_grep( '/^(search|find)_/', array_diff( words_of( $value ), $rules['tools'] ), PREG_GREP_INVERT );
			return $unknown ? choice_problem( $name, reset( $unknown ), $rules['tools'] ) : null;
		case 'as':
			return choice_problem( $name, strtolower( $value ), $rules['hintKinds'] );
		case 'mode':
			return choice_problem( $name, strtolower( $value ), $rules['modes'] );
		case 'prefix':
		case 'name':
			return name_problem( $name, $value, $rules[ 'wcc-hint' === $tag ? 'propertyName' : 'toolName' ] );
		case 'request':
			return preg_match( "~{$rules['request']}~i", $value ) ? null : __( 'request takes a method and a path, such as POST /api/rows/*.', 'wcc-capabilities' );
		case 'description':
			/* translators: %d: a number. */
			return 'wcc-hint' === $tag && mb_strlen( $value ) > $rules['longestDescription'] ? sprintf( __( 'Shorten description to %d characters.', 'wcc-capabilities' ), $rules['longestDescription'] ) : null;
		case 'label':
			return null;
		default:
			return choice_problem( $name, strtolower( $value ), array( 'on', 'off', 'true', 'false', 'yes', 'no', '1', '0' ) );
	}
}

function block_problem( string $text ): ?string {
	$hosts = parse_block( $text );
	if ( is_wp_error( $hosts ) ) {
		return $hosts->get_error_message();
	}
	$rules = built_data( 'rules' );
	foreach ( array_merge( array(), ...$hosts ) as list( $tag, $attributes ) ) {
		$given   = array_filter( array_map( 'trim', $attributes ), 'strlen' );
		$missing = array_diff( required_attributes( $tag, $given ), array_keys( $given ) );
		foreach ( $given as $name => $value ) {
			$problem = attribute_problem( $tag, $name, $value, $rules );
			if ( $problem ) {
				return "<$tag>: $problem";
			}
		}
		if ( $missing ) {
			/* translators: 1: an element's name, 2: an attribute's name. */
			return sprintf( __( 'A %1$s lacks its %2$s attribute.', 'wcc-capabilities' ), $tag, reset( $missing ) );
		}
	}
	return null;
}
