<?php
/**
 * The block that the inspector gives. It is read into plain data and written anew, so nothing in it can become a script.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const BLOCK_ATTRIBUTES = array(
	'wcc-capabilities' => array( 'exclude', 'exclude-paths', 'tools', 'prefix', 'signed-in', 'post-search', 'polyfill', 'read-ahead' ),
	'wcc-hint'         => array( 'as', 'for', 'label', 'request', 'paths', 'name', 'description' ),
	'wcc-tool'         => array( 'for', 'name', 'mode', 'description' ),
);

const ATTRIBUTE = '([\w-]+)(?:\s*=\s*(?:"([^"]*)"|\'([^\']*)\'|([\w.#*\/-]+)))?';

/**
 * The attributes in an opening tag, by name.
 *
 * @return array<string, string>
 */
function attributes_in( string $text ): array {
	preg_match_all( '/' . ATTRIBUTE . '/', $text, $found, PREG_SET_ORDER );
	$attributes = array();
	foreach ( $found as $parts ) {
		$attributes[ strtolower( $parts[1] ) ] = html_entity_decode( implode( '', array_slice( $parts, 2 ) ), ENT_QUOTES | ENT_HTML5, 'UTF-8' );
	}
	return $attributes;
}

/**
 * Each `<wcc-capabilities>` in a text, as a list of tags and attributes: its own, and then its children's.
 *
 * @return array<array<array{string, array<string, string>}>>|\WP_Error An error if the text holds anything else.
 */
function parse_block( string $text ) {
	$token   = '/\G(?:\s+|<!--.*?-->|<(?<end>\/?)(?<tag>wcc-(?:capabilities|hint|tool))(?<attributes>(?:\s+' . ATTRIBUTE . ')*)\s*\/?>)/is';
	$hosts   = array();
	$is_open = false;
	for ( $at = 0; isset( $text[ $at ] ); $at += strlen( $parts[0] ) ) {
		if ( ! preg_match( $token, $text, $parts, 0, $at ) ) {
			/* translators: %s: the start of what could not be read. */
			return new \WP_Error( 'block', sprintf( __( 'Only wcc-capabilities, wcc-hint and wcc-tool elements with straight quotes can stand here, and not: %s', 'wcc-capabilities' ), mb_substr( substr( $text, $at ), 0, 60 ) ) );
		}
		$tag = strtolower( $parts['tag'] ?? '' );
		if ( 'wcc-capabilities' === $tag ) {
			$is_open = '' === $parts['end'];
		}
		if ( '' === $tag || '' !== $parts['end'] ) {
			continue;
		}
		$attributes = attributes_in( $parts['attributes'] );
		$unknown    = array_diff( array_keys( $attributes ), BLOCK_ATTRIBUTES[ $tag ] );
		if ( $unknown ) {
			/* translators: 1: an element's name, 2: an attribute's name. */
			return new \WP_Error( 'block', sprintf( __( '%1$s does not take the attribute %2$s here.', 'wcc-capabilities' ), $tag, reset( $unknown ) ) );
		}
		if ( ! $is_open ) {
			/* translators: %s: an element's name. */
			return new \WP_Error( 'block', sprintf( __( 'Put each %s inside a wcc-capabilities element.', 'wcc-capabilities' ), $tag ) );
		}
		$hosts[ count( $hosts ) - ( 'wcc-capabilities' === $tag ? 0 : 1 ) ][] = array( $tag, $attributes );
	}
	return $hosts;
}

/**
 * One of our elements.
 *
 * @param array{string, array<string, string>} $element     Its tag, and its attributes as plain text.
 * @param array{string, array<string, string>} ...$children The same for each child.
 */
function print_element( array $element, array ...$children ): void {
	list( $tag, $attributes ) = $element;
	echo '<' . esc_html( $tag );
	foreach ( $attributes as $name => $value ) {
		printf( ' %s="%s"', esc_html( $name ), esc_attr( $value ) );
	}
	echo '>';
	foreach ( $children as $child ) {
		print_element( $child );
	}
	echo '</' . esc_html( $tag ) . '>';
}

/** A stored block is printed even if one of its values is now refused, because the rest may hide something. */
function print_block(): void {
	$hosts = parse_block( settings()['block'] );
	foreach ( is_wp_error( $hosts ) ? array() : $hosts as $elements ) {
		print_element( ...$elements );
	}
}
