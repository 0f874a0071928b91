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
	'wcc-hint'		 => array( 'as', 'for', 'label', 'request', 'paths', 'name', 'description' ),
	'wcc-tool'		 => array( 'for', 'name', 'mode', 'description' ),
);

const ATTRIBUTE = '([\w-]+)(?:\s*=\s*(?:"([^"]*)"|\'([^\']*)\'|([\w.#*\/-]+)))?';

/**
 * The attributes in an opening tag, by name.
 *
 * @return array<string, string>
 * @throws \UnexpectedValueException If the element does not take one of them.
 */
function attributes_in( string $tag, string $text ): array {
	preg_match_all( '/' . ATTRIBUTE . '/', $text, $found, PREG_SET_ORDER );
	$attributes = array();
	foreach ( $found as $parts ) {
		$name = strtolower( $parts[1] );
		if ( ! in_array( $name, BLOCK_ATTRIBUTES[ $tag ], true ) ) {
			/* translators: 1: an element's name, 2: an attribute's name. */
			throw new \UnexpectedValueException( sprintf( __( '%1$s does not take the attribute %2$s here.', 'wcc-capabilities' ), $tag, $name ) );
		}
		$attributes[ $name ] = html_entity_decode( implode( '', array_slice( $parts, 2 ) ), ENT_QUOTES | ENT_HTML5, 'UTF-8' );
	}
	return $attributes;
}

/**
 * Each `<wcc-capabilities>` in a text, with its children.
 *
 * @return array<array{attributes: array<string, string>, children: array<array{string, array<string, string>}>}>
 * @throws \UnexpectedValueException If the text holds anything else.
 */
function parse_block( string $text ): array {
	$token   = '/\G(?:\s+|<!--.*?-->|<(?<end>\/?)(?<tag>wcc-(?:capabilities|hint|tool))(?<attributes>(?:\s+' . ATTRIBUTE . ')*)\s*\/?>)/is';
	$hosts   = array();
	$is_open = false;
	for ( $at = 0, $length = strlen( $text ); $at < $length; $at += strlen( $parts[0] ) ) {
		if ( ! preg_match( $token, $text, $parts, 0, $at ) ) {
			/* translators: %s: the start of what could not be read. */
			throw new \UnexpectedValueException( sprintf( __( 'Only wcc-capabilities, wcc-hint and wcc-tool elements with straight quotes can stand here, and not: %s', 'wcc-capabilities' ), mb_substr( substr( $text, $at ), 0, 60 ) ) );
		}
		$tag = strtolower( $parts['tag'] ?? '' );
		if ( 'wcc-capabilities' === $tag ) {
			$is_open = '' === $parts['end'];
		}
		if ( '' === $tag || '' !== $parts['end'] ) {
			continue;
		}
		$attributes = attributes_in( $tag, $parts['attributes'] );
		if ( 'wcc-capabilities' === $tag ) {
			$hosts[] = array( 'attributes' => $attributes, 'children' => array() );
		} elseif ( $is_open ) {
			$hosts[ array_key_last( $hosts ) ]['children'][] = array( $tag, $attributes );
		} else {
			/* translators: %s: an element's name. */
			throw new \UnexpectedValueException( sprintf( __( 'Put each %s inside a wcc-capabilities element.', 'wcc-capabilities' ), $tag ) );
		}
	}
	return $hosts;
}

/**
 * One of our elements, around markup that is already safe.
 *
 * @param array<string, string> $attributes Its attributes, as plain text.
 */
function element( string $tag, array $attributes, string $inside = '' ): string {
	$written = '';
	foreach ( $attributes as $name => $value ) {
		$written .= sprintf( ' %s="%s"', $name, esc_attr( $value ) );
	}
	return "<$tag$written>$inside</$tag>";
}

function block_markup( string $text ): string {
	$markup = '';
	foreach ( parse_block( $text ) as $host ) {
		$children = array_map( fn( array $child ): string => element( ...$child ), $host['children'] );
		$markup  .= element( 'wcc-capabilities', $host['attributes'], implode( '', $children ) );
	}
	return $markup;
}
